"""Learns the client's address from the host's own proxies."""

import ipaddress
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from config.base.http.middleware import Handler
from config.base.http.setup_warnings import PROBES, warn_host

# Some proxies append the client's port too: 192.0.2.1:4711, or [2001:db8::1]:4711.
WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
MAPPED_IPV4 = re.compile(r"::ffff:([\d.]+)")
SHARED = "so players share one address, with its rate limits and lockouts."


def client_address(get_response: Handler) -> Handler:
    """Put the client's address in REMOTE_ADDR, believing only what our own proxies appended."""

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
