"""Django's database sessions, made safe for requests that overlap a login.

A login or a new password gives the browser a new session key. Requests that it had already sent
carry the old one, and their replies must leave the new cookie alone. When a login ends, so do its
event streams.
"""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from config.base.errors import ApiError
from config.base.live import end_streams
from config.base.sql import first_row

# Another query can include this, and put its result in the session's `preloaded`.
READ_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
# How long a request with a replaced key may still be on its way.
OVERLAP_SECONDS = 30


class SessionStore(db.SessionStore):
    preloaded: str | None = None

    def read_parameters(self) -> tuple[str, str | None]:
        key = self.session_key or ""
        return key if key.isalnum() else "", connection.ops.adapt_datetimefield_value(
            timezone.now()
        )

    def load(self) -> dict[str, Any]:
        """Every request reads its session, so this is in plain SQL."""
        if self.preloaded:
            return self.decode(self.preloaded)
        row = first_row(READ_SESSION, *self.read_parameters())
        # Django's `load` also clears a key that is unknown or has expired.
        return self.decode(row[0]) if row else super().load()

    def cycle_key(self) -> None:
        # Now, as well as with the reply, since moving a guest's games to an account takes a while.
        _mark_replaced(self.session_key)
        super().cycle_key()


class SessionMiddleware(middleware.SessionMiddleware):
    """Sets the cookie only for a new key, and never deletes it: an ended key is harmless."""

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
    return bool(key and cache.get(_cache_key(key)))


def login_changed() -> ApiError:
    """A 429, because the page then sends the request again, with its new cookie."""
    detail = gettext("Your login changed while this was being sent. Try again.")
    return ApiError("login_changed", detail, 429, retry_after=1)


def _mark_replaced(key: str | None) -> None:
    if key:
        cache.set(_cache_key(key), True, OVERLAP_SECONDS)


def _cache_key(key: str) -> str:
    return f"replaced-session:{sha256(key.encode()).hexdigest()}"


@receiver(user_logged_out)
def end_streams_at_logout(user: User | None, **_: Any) -> None:
    if user:
        end_streams(user.player.pk)


@receiver(post_save, sender=User)
def end_streams_at_ban_or_new_password(
    instance: User, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if not created and not raw and update_fields != frozenset(["last_login"]):
        end_streams(instance.player.pk)
