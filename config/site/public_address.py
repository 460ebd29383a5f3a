"""Refuses a request that disagrees with YUKON_URL, and names what the host must change.

Django would refuse each of these too, but in terms of its own settings, or of the player's cookies.
"""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext
from rest_framework.permissions import SAFE_METHODS

from config.base.errors import ApiError
from config.base.middleware import PROBES, Handler, warn_host
from config.site import error_pages

SHOWN_LENGTH = 100
# Web mail posts here from its own origin. The token in the path is the proof, and no cookie counts.
ANY_ORIGIN = "/unsubscribe/"


def check_address(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path in PROBES:
            # Their replies hold no link, so a false host name can do no harm.
            request.META["HTTP_HOST"] = "localhost"
        elif error := _wrong_host(request) or _wrong_scheme(request) or _wrong_origin(request):
            return error_pages.show(request, error)
        return get_response(request)

    return middleware


def _wrong_host(request: HttpRequest) -> ApiError | None:
    try:
        request.get_host()
    except DisallowedHost:
        warn_host(
            "A request for the host %r was refused. If that is this site, correct YUKON_URL, "
            "or have the proxy pass Host on.",
            request.META.get("HTTP_HOST", "")[:SHOWN_LENGTH],
        )
        detail = gettext(
            "This site does not answer to that host name. Whoever runs it can set YUKON_URL."
        )
        return ApiError("bad_request", detail)
    return None


def _wrong_scheme(request: HttpRequest) -> ApiError | None:
    if request.is_secure() or not settings.SECURE_SSL_REDIRECT:
        return None
    unstated = "HTTP_X_FORWARDED_PROTO" not in request.META
    # Browsers send Sec-Fetch-Mode only over TLS, so a redirect would bring them straight back.
    would_loop = "HTTP_SEC_FETCH_MODE" in request.META or (
        unstated and "HTTP_X_FORWARDED_FOR" in request.META
    )
    if unstated or would_loop:
        warn_host(
            "YUKON_URL is an https address, but a request came without X-Forwarded-Proto: https. "
            "Have the proxy set that header."
        )
    if would_loop:
        detail = gettext(
            "This site is set up wrongly: its proxy must send X-Forwarded-Proto: https."
        )
        return ApiError("bad_request", detail)
    return None


def _wrong_origin(request: HttpRequest) -> ApiError | None:
    origin = request.META.get("HTTP_ORIGIN")
    if origin is None or request.method in SAFE_METHODS or request.path.startswith(ANY_ORIGIN):
        return None
    if origin in (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS):
        return None
    if origin == "null":
        warn_host(
            "A write with Origin: null was refused. If the proxy sets Referrer-Policy, "
            "make it same-origin."
        )
        detail = gettext(
            "The browser did not say which page sent this. A Referrer-Policy can cause that."
        )
    else:
        warn_host(
            "A write from a page at %r was refused. If that is this site, set YUKON_URL to it.",
            origin[:SHOWN_LENGTH],
        )
        detail = gettext(
            "This site is not set up for this page's address. Whoever runs it can set YUKON_URL."
        )
    return ApiError("csrf_failed", detail, 403)
