"""Limits on how often one player or address may do something, counted across processes."""

import ipaddress
import time
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext

from config.base.errors import ApiError
from config.base.store import store

WINDOW_SECONDS = 60


@dataclass(frozen=True)
class RateLimit:
    what: str
    per_minute: int

    def spend(self, who: object, amount: int = 1) -> None:
        if not settings.YUKON_RATE_LIMITS:
            return
        window, seconds_in = divmod(int(time.time()), WINDOW_SECONDS)
        counter = f":limit:{self.what}:{who}:{window}", amount, 2000 * WINDOW_SECONDS
        if store().use(lambda backend: backend.count(*counter), 0) > self.per_minute:
            wait = WINDOW_SECONDS - seconds_in
            detail = gettext(
                "The limit for this is %(limit)s a minute. Try again in %(seconds)s s."
            ) % {"limit": self.per_minute, "seconds": wait}
            raise ApiError("rate_limited", detail, 429, retry_after=wait, limit=self.what)


def network_of(request: HttpRequest) -> str:
    """The caller's address; for IPv6 its /64, all of which one client can choose from."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
