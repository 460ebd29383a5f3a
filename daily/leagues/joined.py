"""Which leagues a player is in, from the cache, so that a move need not ask the database.

It only decides who is told of something. Never use it to check a permission.
"""

from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from daily.leagues.models import Membership

KEPT_SECONDS = 120


def league_ids_of(player_id: int) -> list[UUID]:
    ids: list[UUID] | None = cache.get(_key(player_id))
    if ids is None:
        memberships = Membership.objects.filter(player_id=player_id)
        ids = list(memberships.values_list("league_id", flat=True))
        cache.set(_key(player_id), ids, KEPT_SECONDS)
    return ids


@receiver([post_save, post_delete], sender=Membership)
def forget_leagues(instance: Membership, **_: Any) -> None:
    transaction.on_commit(lambda: cache.delete(_key(instance.player_id)))


def _key(player_id: int) -> str:
    return f"leagues of:{player_id}"
