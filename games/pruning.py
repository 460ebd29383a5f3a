"""Deletes what nobody can reach or needs any more."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from config.base.jobs.queueing import enqueue
from games.models import Deal, Game, Hint

GUEST_LIFETIME = timedelta(days=90)
UNTOUCHED_GUEST_GAME_LIFETIME = timedelta(days=7)
HINT_LIFETIME = timedelta(days=2)
BATCH = 500


def prune_guests() -> None:
    """Drop guests' games that never had a move, and guests who have not played for long."""
    now = timezone.now()
    untouched = Game.objects.filter(
        player__user=None, version=0, started_at__lt=now - UNTOUCHED_GUEST_GAME_LIFETIME
    )
    while ids := list(untouched.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            # Locked and checked again, since a first move may be arriving.
            still_untouched = untouched.filter(pk__in=ids).select_for_update(of=["self"])
            Game.objects.filter(pk__in=list(still_untouched.values_list("pk", flat=True))).delete()
    recent = Game.objects.filter(player=OuterRef("pk"), acted_at__gte=now - GUEST_LIFETIME)
    gone = Player.objects.filter(~Exists(recent), user=None, created_at__lt=now - GUEST_LIFETIME)
    if gone.update(is_deleted=True, listed=False):
        enqueue("games.tasks.erase_deleted_players")


def prune_hints() -> None:
    """Drop every hint of each deal that is neither waiting to be played nor in play."""
    now = timezone.now()
    recent = Game.objects.filter(deal=OuterRef("pk"), acted_at__gte=now - HINT_LIFETIME)
    idle = Deal.objects.filter(
        ~Exists(recent),
        Q(secret_until=None) | Q(secret_until__lt=now),
        pk__in=Hint.objects.values("deal_id"),
        pooled=False,
    )
    while ids := list(idle.values_list("pk", flat=True)[:BATCH]):
        Hint.objects.filter(deal_id__in=ids).delete()
