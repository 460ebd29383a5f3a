from django.contrib import admin
from django.urls import include, path, re_path

from config.ops import monitoring
from config.site import api_docs, data_download, error_pages, live
from config.site.identity import logos
from config.site.identity.api import DocumentView, SiteView
from config.site.pages.views import app_page, robots, service_worker, sitemap
from config.site.previews.views import preview
from config.site.reports.api import ReportsView

# Moves come first, since they are most of the requests.
urlpatterns = [
    path("api/v1/", include("games.play.api")),
    path("api/v1/", include("games.help.api")),
    path("api/v1/", include("games.offline.api")),
    path("api/v1/", include("games.puzzles.api")),
    path("api/v1/", include("games.races.api")),
    path("api/v1/", include("games.reviews.api")),
    path("api/v1/", include("games.statistics.api")),
    path("api/v1/", include("daily.boards.api")),
    path("api/v1/", include("daily.leagues.api")),
    path("api/v1/", include("daily.leagues.chat.api")),
    path("api/v1/", include("daily.leagues.races")),
    path("api/v1/", include("daily.leagues.sheets.api")),
    path("api/v1/", include("daily.leagues.seasons.api")),
    path("api/v1/", include("daily.profiles.api")),
    path("api/v1/", include("daily.rankings.api")),
    path("api/v1/", include("daily.replays")),
    path("api/v1/", include("accounts.api")),
    path("api/v1/", include("accounts.login.api")),
    path("api/v1/live", live.LiveView.as_view()),
    path("", include("daily.reminders.api")),
    path("api/v1/me/data", data_download.PersonalDataView.as_view()),
    path("api/v1/reports", ReportsView.as_view()),
    path("api/v1/site", SiteView.as_view()),
    path("api/v1/site/<str:document>", DocumentView.as_view()),
    path("api/v1/schema", api_docs.schema, name="schema"),
    path("api/docs", api_docs.browser),
    path("_allauth/", include("accounts.login.urls")),
    path("admin/", admin.site.urls),
    path("healthz", monitoring.ready),
    path("livez", monitoring.alive),
    path("metrics", monitoring.prometheus),
    path("sw.js", service_worker),
    path("manifest.webmanifest", logos.manifest),
    path("icons/<str:name>.png", logos.icon),
    path("previews/<path:path>.jpg", preview),
    path("robots.txt", robots),
    path("sitemap.xml", sitemap),
    re_path(r"^(?!(?:api|_allauth|admin|static)(?:/|$))", app_page),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
