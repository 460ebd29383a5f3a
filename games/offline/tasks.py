"""Keeps a set of deals that devices download, face-down cards included, for offline play.

Times made on them are never compared, so all devices share them and a download uses none up.
"""

import secrets

from celery import shared_task
from django.db.models import Count, Exists, OuterRef, QuerySet

from accounts.models import Player
from config.base.jobs import enqueue, work_in_turns
from games.deals.store import find_winnable
from games.models import OFFERED_OFFLINE, Deal, Game
from games.rules import VARIANTS

DEALS_OF_EACH = 20


def deals_for(player: Player | None) -> list[Deal]:
    """The deals that the player has not played, shuffled. Queues more if there are too few."""
    deals = _offered().only("code", "variant", "position", "grade")
    if player:
        deals = deals.exclude(Exists(Game.objects.filter(deal=OuterRef("pk"), player=player)))
    found = list(deals)
    if len(found) < DEALS_OF_EACH * len(VARIANTS):
        enqueue(fill_offline_deals)
    return secrets.SystemRandom().sample(found, len(found))


def fill_next() -> bool:
    """Add a deal that is missing, or replace one that has been played. False if neither is due."""
    sizes = dict.fromkeys(VARIANTS, 0) | dict(
        _offered().values_list("variant").annotate(Count("pk"))
    )
    emptiest = min(sizes, key=sizes.__getitem__)
    if sizes[emptiest] < DEALS_OF_EACH:
        _add(emptiest)
        return True
    played = _offered().filter(Exists(Game.objects.filter(deal=OuterRef("pk")))).first()
    if played is None:
        return False
    if sizes[played.variant] == DEALS_OF_EACH:
        _add(played.variant)
    # It stays stored, since other devices may hold it.
    Deal.objects.filter(pk=played.pk).update(retired=True)
    return True


def _offered() -> QuerySet[Deal]:
    return Deal.objects.filter(OFFERED_OFFLINE)


def _add(variant: str) -> None:
    deal = find_winnable(variant)
    deal.source = Deal.Source.OFFLINE
    deal.save()


@shared_task
def fill_offline_deals() -> None:
    work_in_turns(fill_offline_deals, fill_next)
