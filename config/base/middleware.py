"""Middleware for every request: the caller's address, the request log and the body's limits."""

import ipaddress
import logging
import re
import secrets
import threading
import time
from collections.abc import Callable

from csp.constants import HEADER
from csp.middleware import CSPMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext, gettext_lazy

from config.base import metrics
from config.base.errors import ApiError
from config.base.languages import fill_lazy
from config.base.logs import note_secrets, request_id, route_of
from config.base.sql import drop_dead_connection

logger = logging.getLogger("yukon.requests")
setup_logger = logging.getLogger("yukon.setup")

Handler = Callable[[HttpRequest], HttpResponseBase]

API_PREFIXES = ("/api/", "/_allauth/")
JSON = "application/json"
MAX_REQUEST_BYTES = 64 * 1024
METHODS = {"DELETE", "GET", "HEAD", "PATCH", "POST", "PUT"}
# Monitors call these directly, past any proxy and under any host name.
PROBES = {"/healthz", "/livez", "/metrics"}
# Some proxies append the client's port too: 192.0.2.1:4711, or [2001:db8::1]:4711.
WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
MAPPED_IPV4 = re.compile(r"::ffff:([\d.]+)")
SHARED = "so players share one address, with its rate limits and lockouts."
QUIET_SECONDS = 3600

quiet_until: dict[str, float] = {}


def warn_host(message: str, *arguments: object) -> None:
    """Log each kind of fault once an hour in a process, though every request may show it."""
    now = time.monotonic()
    if now >= quiet_until.get(message, now):
        quiet_until[message] = now + QUIET_SECONDS
        setup_logger.warning(message, *arguments)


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


def check_connection(get_response: Handler) -> Handler:
    """Drop a database connection that the server has closed, looking at most once a second.

    Django's CONN_HEALTH_CHECKS would spend a query on every request.
    """
    thread = threading.local()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        now = time.monotonic()
        if now >= getattr(thread, "check_at", now) and request.path != "/livez":
            thread.check_at = now + 1
            drop_dead_connection()
        return get_response(request)

    return middleware


class PolicyMiddleware(CSPMiddleware):
    """Builds no policy for a reply that has its own. That took a twentieth of a move's CPU."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return response if HEADER in response else super().process_response(request, response)


def request_too_large(limit: int) -> ApiError:
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    detail = fill_lazy(gettext_lazy("A request may be at most %(size)s."), size=size)
    return ApiError("request_too_large", detail, 413)


def screen_body(get_response: Handler) -> Handler:
    """Refuse a body of the wrong size or type before anything reads it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        header = request.META.get("CONTENT_LENGTH", "")
        length = int(header) if header.isdecimal() else 0
        if length > MAX_REQUEST_BYTES and request.path.startswith(API_PREFIXES):
            return request_too_large(MAX_REQUEST_BYTES).reply()
        if length and request.content_type != JSON and request.path.startswith("/api/"):
            return ApiError(
                "unsupported_media_type",
                gettext("Send the body as %(type)s.") % {"type": JSON},
                415,
            ).reply()
        return get_response(request)

    return middleware


def client_address(get_response: Handler) -> Handler:
    """Put the client's address in REMOTE_ADDR, trusting only what our own proxies appended."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in PROBES and (address := _forwarded_address(request)):
            request.META["REMOTE_ADDR"] = address
        # A socket that takes both kinds of address gives IPv4 as ::ffff:192.0.2.1. Limits count
        # IPv6 by its /64, which all of those share.
        if mapped := MAPPED_IPV4.fullmatch(request.META.get("REMOTE_ADDR", "")):
            request.META["REMOTE_ADDR"] = mapped[1]
        return get_response(request)

    return middleware


def _forwarded_address(request: HttpRequest) -> str | None:
    header = request.META.get("HTTP_X_FORWARDED_FOR", "")
    proxies = settings.YUKON_PROXY_COUNT
    if not proxies:
        if header:
            warn_host(
                f"X-Forwarded-For is ignored, {SHARED} If a proxy of yours sends it, "
                "set YUKON_PROXY_COUNT."
            )
        return None
    try:
        hop = header.split(",")[-proxies].strip()
        with_port = WITH_PORT.fullmatch(hop)
        address = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else hop)
        return str(getattr(address, "ipv4_mapped", None) or address)
    except (IndexError, ValueError):
        warn_host(
            f"X-Forwarded-For has no address where YUKON_PROXY_COUNT=%d expects one, {SHARED} "
            "Have each proxy append to that header, or change the count.",
            proxies,
        )
        return None
