"""Django's database sessions, made safe for requests that overlap a login.

A login or a new password gives the browser a new session key. Requests that it had already sent
carry the old one, and their replies must leave the new cookie alone.
"""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.base.errors import Refusal
from config.base.rows import first_row

READ = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
# How long a request with a replaced key may still be on its way.
OVERLAP_SECONDS = 30


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """Every request reads its session, so this is in plain SQL."""
        key = self.session_key or ""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        row = first_row(READ, key if key.isalnum() else "", now)
        # Django's own way also forgets a key that has expired.
        return self.decode(row[0]) if row else super().load()

    def cycle_key(self) -> None:
        # Now, as well as with the reply, since moving a guest's games to an account takes a while.
        _mark_replaced(self.session_key)
        super().cycle_key()


class SessionMiddleware(middleware.SessionMiddleware):
    """Sends the cookie only to give a new key. An ended key opens nothing, so it can stay."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name = settings.SESSION_COOKIE_NAME
        if name not in response.cookies:
            return response
        old_key = request.COOKIES.get(name)
        if response.cookies[name].value in ("", old_key):
            del response.cookies[name]
        elif SESSION_KEY not in request.session and was_replaced(request):
            return login_changed().reply()
        else:
            _mark_replaced(old_key)
        return response


def was_replaced(request: HttpRequest) -> bool:
    """Whether the browser got a new key after it sent this request."""
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return bool(key and cache.get(_mark_of(key)))


def login_changed() -> Refusal:
    """The page's queues send again after a 429, and then with the new cookie."""
    detail = "Your login changed while this was being sent. Try again."
    return Refusal("login_changed", detail, 429, retry_after=1)


def _mark_replaced(key: str | None) -> None:
    if key:
        cache.set(_mark_of(key), True, OVERLAP_SECONDS)


def _mark_of(key: str) -> str:
    return f"replaced-session:{sha256(key.encode()).hexdigest()}"
