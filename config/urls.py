from django.contrib import admin
from django.urls import include, path, re_path

from config.ops import monitoring
from config.site import api_docs, app_page, data_download, error_pages, live
from config.site.identity import api as identity
from config.site.identity import logos, manifest
from config.site.pages import crawlers
from config.site.previews.serving import preview
from config.site.reports.api import ReportsView

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("games.races.api.urls")),
    path("api/v1/", include("daily.api.urls")),
    path("api/v1/", include("config.site.daily_races")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/live", live.LiveView.as_view()),
    path("", include("daily.reminders.urls")),
    path("api/v1/me/data", data_download.PersonalDataView.as_view()),
    path("api/v1/reports", ReportsView.as_view()),
    path("api/v1/site", identity.SiteView.as_view()),
    path("api/v1/site/<str:document>", identity.DocumentView.as_view()),
    path("api/v1/schema", api_docs.schema, name="schema"),
    path("api/docs", api_docs.browser),
    path("_allauth/", include("accounts.allauth_urls")),
    path("admin/", admin.site.urls),
    path("healthz", monitoring.ready),
    path("livez", monitoring.alive),
    path("metrics", monitoring.prometheus),
    path("sw.js", app_page.service_worker),
    path("manifest.webmanifest", manifest.manifest),
    path("icons/<str:name>.png", logos.icon),
    path("previews/<path:path>.jpg", preview),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap),
    re_path(r"^(?!(?:api|_allauth|admin|static)(?:/|$))", app_page.app_page),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
