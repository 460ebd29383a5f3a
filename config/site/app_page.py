"""Serves the single-page app, which does its own routing."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import escape
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from config.base.errors import Refusal
from config.site import error_pages


@require_safe
@ensure_csrf_cookie
@cache_control(no_cache=True)
def app_page(request: HttpRequest) -> HttpResponse:
    try:
        page = (settings.YUKON_APP_DIR / "index.html").read_text()
    except FileNotFoundError:
        detail = "The front end has not been built. ./run builds it."
        return error_pages.show(request, Refusal("not_built", detail, 503))
    origin = settings.YUKON_URL or f"{request.scheme}://{request.get_host()}"
    page = page.replace("__CSRF_COOKIE__", settings.CSRF_COOKIE_NAME)
    return HttpResponse(page.replace("__ORIGIN__", escape(origin)))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A service worker controls only the pages below its own address, so it sits at the root."""
    try:
        script = (settings.YUKON_APP_DIR / "sw.js").read_bytes()
    except FileNotFoundError:
        raise Http404 from None
    return HttpResponse(script, content_type="text/javascript")
