import logging
import secrets
import time
from collections.abc import Callable
from typing import cast

from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase

from config.base.errors import Refusal
from config.base.telemetry import metrics
from config.base.telemetry.logs import note_secrets, request_id, route_of

logger = logging.getLogger("yukon.requests")

Handler = Callable[[HttpRequest], HttpResponseBase]

API_PREFIXES = ("/api/", "/_allauth/")
JSON = "application/json"
MAX_REQUEST_BYTES = 64 * 1024
METHODS = {"DELETE", "GET", "HEAD", "PATCH", "POST", "PUT"}


def observe(get_response: Handler) -> Handler:
    """Give each request an id, a line in the log and a place in the metrics."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request_id.set(secrets.token_hex(8))
        note_secrets(request)
        started = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - started
        response["X-Request-ID"] = request_id.get()
        route = route_of(request)
        method = request.method if request.method in METHODS else "other"
        status = response.status_code
        metrics.REQUESTS.observe(seconds, route, method, str(status))
        if logger.isEnabledFor(logging.INFO):
            fields = {"method": method, "route": route, "status": status}
            fields |= {"ms": round(seconds * 1000, 1), "address": request.META.get("REMOTE_ADDR")}
            logger.info("%s %s %s", method, route, status, extra={"fields": fields})
        return response

    return middleware


def content_security_policy(get_response: Handler) -> Handler:
    """django-csp builds its header anew each time. Data loads nothing, so it needs no building."""
    with_page_policy = CSPMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith("/api/v1/"):
            return cast(HttpResponseBase, with_page_policy(request))
        response = get_response(request)
        response["Content-Security-Policy"] = "default-src 'none'; frame-ancestors 'none'"
        return response

    return middleware


def request_too_large(limit: int) -> Refusal:
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    return Refusal("request_too_large", f"A request may be at most {size}.", 413)


def screen_body(get_response: Handler) -> Handler:
    """Refuse a body of the wrong size or type before anything reads it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        header = request.META.get("CONTENT_LENGTH", "")
        length = int(header) if header.isdecimal() else 0
        if length > MAX_REQUEST_BYTES and request.path.startswith(API_PREFIXES):
            return request_too_large(MAX_REQUEST_BYTES).reply()
        if length and request.content_type != JSON and request.path.startswith("/api/"):
            return Refusal("unsupported_media_type", f"Send the body as {JSON}.", 415).reply()
        return get_response(request)

    return middleware
