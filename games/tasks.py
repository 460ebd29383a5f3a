"""The periodic tasks that span several features."""

from typing import Any

from celery import shared_task
from django.db.models import QuerySet

from accounts.models import Player
from config.base.jobs import AnyTask, enqueue
from games.deals.batches import generate_deals, solve_pending_deals
from games.help import known
from games.help.tasks import prepare_hints
from games.models import Batch, Deal
from games.play.tasks import erase_deleted_players, prune_guests
from games.reviews.tasks import review_games, waiting_reviews


@shared_task
def resume_unfinished_work() -> None:
    """Queue again whatever a lost message or a killed worker left undone."""
    for deal_id in Deal.objects.filter(hints_pending=True).values_list("pk", flat=True):
        enqueue(prepare_hints, deal_id)
    unfinished: list[tuple[AnyTask, QuerySet[Any]]] = [
        (review_games, waiting_reviews()),
        (erase_deleted_players, Player.objects.filter(is_deleted=True)),
        (solve_pending_deals, Deal.objects.filter(pending_seconds__isnull=False)),
        (generate_deals, Batch.objects.filter(to_make__gt=0)),
    ]
    for task, work in unfinished:
        if work.exists():
            enqueue(task)


@shared_task
def prune() -> None:
    prune_guests()
    known.prune_hints()
