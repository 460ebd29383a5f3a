"""Finds the player of a request, creates guests, and moves their games to an account at login."""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts.models import Player, User
from accounts.players import PLAYER, READ_PLAYER, lock_players
from accounts.sessions import login_changed, was_replaced
from accounts.signals import guest_joined
from config.base.sql import first_row

# Logging in changes the session's key but keeps its data.
GUEST_KEY = "guest_id"


def current_player(request: HttpRequest) -> Player | None:
    """A view that has read the likely caller already can save a query by `expect_caller`."""
    expected: Player | None = getattr(request, "expected_caller", None)
    if expected and _is_caller(expected, request):
        return expected
    if isinstance(request.user, User):
        return request.user.player
    if (guest_id := request.session.get(GUEST_KEY)) and (row := first_row(READ_PLAYER, guest_id)):
        return PLAYER.build(row)
    return None


def expect_caller(request: HttpRequest, player: Player) -> None:
    vars(request)["expected_caller"] = player


def _is_caller(player: Player, request: HttpRequest) -> bool:
    """If not, Django decides: it ends a session after a new password, or renews an old hash."""
    session, user = request.session, player.user
    if user is None:
        is_guest = SESSION_KEY not in session and not player.is_deleted
        return is_guest and session.get(GUEST_KEY) == player.pk
    return (
        user.is_active
        and session.get(SESSION_KEY) == str(user.pk)
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    )


def create_guest(request: HttpRequest) -> Player:
    if was_replaced(request):
        # The browser has a newer cookie, so this guest and their game would be lost.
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
