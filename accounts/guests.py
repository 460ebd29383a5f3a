"""Finds the player of a request, creates guests, and moves their games to an account at login."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player, User
from accounts.players import lock_players
from accounts.sessions import login_changed, was_replaced
from accounts.signals import guest_joined
from config.base.sql import Columns, first_row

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
