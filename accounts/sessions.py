"""Finds the player behind a request, and moves a guest's games to their account at login."""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player, User
from accounts.players import lock_players
from accounts.signals import guest_joined, player_leaving
from config.base.errors import ApiError
from config.base.live import end_streams
from config.base.sql import Columns, first_row

# Django's database sessions, made safe for requests that overlap a login.
#
# A login or a new password gives the browser a new session key. Requests that it had already sent
# carry the old one, and their replies must leave the new cookie alone.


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


def login_changed() -> ApiError:
    """The page's queues send again after a 429, and then with the new cookie."""
    detail = "Your login changed while this was being sent. Try again."
    return ApiError("login_changed", detail, 429, retry_after=1)


def _mark_replaced(key: str | None) -> None:
    if key:
        cache.set(_mark_of(key), True, OVERLAP_SECONDS)


def _mark_of(key: str) -> str:
    return f"replaced-session:{sha256(key.encode()).hexdigest()}"


# Logging in changes the session's key but keeps its data.
GUEST_KEY = "guest_id"

# Every request of a guest runs this, and the ORM takes longer to build it than to run it.
PLAYER = Columns(Player)
READ_GUEST = f"SELECT {PLAYER.sql} FROM accounts_player WHERE id = %s AND NOT is_deleted"


def current_player(request: HttpRequest) -> Player | None:
    if isinstance(request.user, User):
        return request.user.player
    if (guest_id := request.session.get(GUEST_KEY)) and (row := first_row(READ_GUEST, guest_id)):
        return PLAYER.build(row)
    return None


def admit_guest(request: HttpRequest) -> Player:
    if was_replaced(request):
        # No browser would ever be this guest, so their game would be lost.
        raise login_changed()
    guest = Player.objects.create()
    request.session[GUEST_KEY] = guest.pk
    return guest


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **_: Any) -> None:
    if guest_id := request.session.pop(GUEST_KEY, None):
        with transaction.atomic():
            lock_players(Q(pk=guest_id) | Q(user=user))
            guest_joined.send(Player, guest_id=guest_id, player=user.player)


@receiver(user_logged_out)
def end_at_logout(user: User | None, **_: Any) -> None:
    if user:
        end_streams(user.player.pk)


@receiver(post_save, sender=User)
def end_at_ban_or_new_password(
    instance: User, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if not created and not raw and update_fields != frozenset(["last_login"]):
        end_streams(instance.player.pk)


@receiver(player_leaving)
def end_at_deletion(player: Player, **_: Any) -> None:
    end_streams(player.pk)
