from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from config import app_page, error_pages, health

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("daily.api.urls")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("_allauth/", include("allauth.headless.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.ready),
    path("sw.js", app_page.service_worker),
    re_path(r"^(?!(?:api|_allauth|admin|static)(?:/|$))", app_page.app_page),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
