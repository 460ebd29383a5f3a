from typing import Any
from uuid import UUID

from celery import shared_task
from django.db.models import QuerySet

from accounts.models import Player
from config.base.jobs.queueing import enqueue, work_in_turns
from games import erasing, pruning
from games.deals import batches, fair_work, making, pool
from games.hints import openings
from games.hints.asking import HINT
from games.models import Batch, Deal
from games.odds.asking import ODDS
from games.odds.openings import prepare_some
from games.offline import deals as offline_deals
from games.reviews import turns


@shared_task
def search_hint(game_id: str, version: int) -> None:
    HINT.answer_in_worker(UUID(game_id), version)


@shared_task
def estimate_odds(game_id: str, version: int) -> None:
    ODDS.answer_in_worker(UUID(game_id), version)


@shared_task
def prepare_odds(deal_id: int) -> None:
    deal = Deal.objects.filter(pk=deal_id).first()
    if deal and prepare_some(deal):
        enqueue("games.tasks.prepare_odds", deal_id)


@shared_task
def prepare_hints(deal_id: int) -> None:
    if deal := Deal.objects.filter(pk=deal_id, hints_pending=True).first():
        openings.prepare(deal)


@shared_task
def fill_pools() -> None:
    work_in_turns("games.tasks.fill_pools", pool.fill_next)


@shared_task
def find_fair_deals() -> None:
    fair_work.take_turn()


@shared_task
def fill_offline_deals() -> None:
    work_in_turns("games.tasks.fill_offline_deals", offline_deals.fill_next)


@shared_task
def solve_pending_deals() -> None:
    work_in_turns("games.tasks.solve_pending_deals", making.solve_next_pending)


@shared_task
def generate_deals() -> None:
    work_in_turns("games.tasks.generate_deals", batches.generate_next)


@shared_task
def review_games() -> None:
    work_in_turns("games.tasks.review_games", turns.take_next_turn)


@shared_task
def erase_deleted_players() -> None:
    work_in_turns("games.tasks.erase_deleted_players", erasing.erase_next)


@shared_task
def resume_unfinished_work() -> None:
    """Do again whatever a lost message or a killed worker left undone."""
    for deal_id in Deal.objects.filter(hints_pending=True).values_list("pk", flat=True):
        enqueue("games.tasks.prepare_hints", deal_id)
    unfinished: dict[str, QuerySet[Any]] = {
        "review_games": turns.waiting_reviews(),
        "erase_deleted_players": Player.objects.filter(is_deleted=True),
        "solve_pending_deals": Deal.objects.filter(pending_seconds__isnull=False),
        "generate_deals": Batch.objects.filter(to_make__gt=0),
    }
    for task, work in unfinished.items():
        if work.exists():
            enqueue(f"games.tasks.{task}")


@shared_task
def prune() -> None:
    pruning.prune_guests()
    pruning.prune_hints()
