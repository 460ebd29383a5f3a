"""Finds the player behind a request, and carries a guest over into an account."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player, User
from accounts.signals import guest_joined
from config.base.prepared import Prepared

# Logging in changes the session's key but keeps its data.
GUEST_KEY = "guest_id"


@Prepared
def _players(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id)


def current_player(request: HttpRequest) -> Player | None:
    if isinstance(request.user, User):
        return request.user.player
    guest_id = request.session.get(GUEST_KEY)
    return _players.first(guest_id) if guest_id else None


def admit_guest(request: HttpRequest) -> Player:
    guest = Player.objects.create()
    request.session[GUEST_KEY] = guest.pk
    return guest


@receiver(post_save, sender=User)
def give_user_a_player(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        Player.objects.create(user=instance)


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **_: Any) -> None:
    if guest_id := request.session.pop(GUEST_KEY, None):
        with transaction.atomic():
            guest_joined.send(Player, guest_id=guest_id, player=user.player)
