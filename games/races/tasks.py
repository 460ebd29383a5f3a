"""Periodic clean-up of races and lobbies."""

from celery import shared_task
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.races.models import Lobby, Race, Seat
from games.races.snapshots import settle_overdue

LOBBIES_AT_ONCE = 200


@shared_task
def prune() -> None:
    """Settle races that nobody came back to. Delete closed lobbies with no race or no player."""
    settle_overdue(Race.objects.all())
    has_raced = Exists(Race.objects.filter(lobby=OuterRef("pk")))
    has_players = Exists(Seat.objects.filter(lobby=OuterRef("pk"), player__isnull=False))
    unwanted = Lobby.objects.filter(~has_raced | ~has_players, closes_at__lt=timezone.now())
    while ids := list(unwanted.values_list("pk", flat=True)[:LOBBIES_AT_ONCE]):
        with transaction.atomic():
            list(Lobby.objects.filter(pk__in=ids).select_for_update().order_by("pk"))
            unwanted.filter(pk__in=ids).delete()
