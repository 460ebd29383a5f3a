"""Finds the player behind a request, and carries a guest over into an account."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import sessions
from accounts.locks import lock_players
from accounts.models import Player, User
from accounts.signals import guest_joined
from config.base.rows import Columns, first_row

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
    if sessions.was_replaced(request):
        # No browser would ever be this guest, so their game would be lost.
        raise sessions.login_changed()
    guest = Player.objects.create()
    request.session[GUEST_KEY] = guest.pk
    return guest


@receiver(pre_save, sender=User)
def lock_player_before_user(instance: User, **_: Any) -> None:
    """Outside a transaction, the user's row is let go at once."""
    if instance.pk and transaction.get_connection().in_atomic_block:
        lock_players(Q(user=instance))


@receiver(post_save, sender=User)
def give_user_a_player(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        Player.objects.create(user=instance)


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **_: Any) -> None:
    if guest_id := request.session.pop(GUEST_KEY, None):
        with transaction.atomic():
            lock_players(Q(pk=guest_id) | Q(user=user))
            guest_joined.send(Player, guest_id=guest_id, player=user.player)
