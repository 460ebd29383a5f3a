from celery import shared_task
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.races.models import Lobby, Race, Seat
from games.races.visits import settle_overdue

BATCH = 200


@shared_task
def prune() -> None:
    """Settle races that nobody came back to. Drop closed lobbies that are in nobody's history."""
    settle_overdue(Race.objects.all())
    has_raced = Exists(Race.objects.filter(lobby=OuterRef("pk")))
    has_players = Exists(Seat.objects.filter(lobby=OuterRef("pk"), player__isnull=False))
    unwanted = Lobby.objects.filter(~has_raced | ~has_players, closes_at__lt=timezone.now())
    while ids := list(unwanted.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            list(Lobby.objects.filter(pk__in=ids).select_for_update().order_by("pk"))
            unwanted.filter(pk__in=ids).delete()
