from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from config.base.errors import Refusal

Handler = Callable[[HttpRequest], HttpResponseBase]

API_PREFIXES = ("/api/", "/_allauth/")
MAX_REQUEST_BYTES = 64 * 1024


def client_address(get_response: Handler) -> Handler:
    """Put the client's address in REMOTE_ADDR, believing only what our own proxies appended."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if proxies := settings.YUKON_PROXY_COUNT:
            hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
            if len(hops) >= proxies and (address := hops[-proxies].strip()):
                request.META["REMOTE_ADDR"] = address
        return get_response(request)

    return middleware


def limit_request_size(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or "0"
        too_long = length.isdecimal() and int(length) > MAX_REQUEST_BYTES
        if too_long and request.path.startswith(API_PREFIXES):
            return Refusal("request_too_large", "A request may be at most 64 KB.", 413).reply()
        return get_response(request)

    return middleware
