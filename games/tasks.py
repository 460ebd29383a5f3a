from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from config.base.jobs.queueing import enqueue, resume_turns, work_in_turns
from games import pruning, reviews
from games.deals import batches, making, pool
from games.hints import asking, knowledge
from games.models import Batch, Deal, Review

REVIEW_PATIENCE = timedelta(seconds=45)


@shared_task
def search_hint(game_id: str, version: int) -> None:
    asking.search_in_worker(UUID(game_id), version)


@shared_task
def prepare_hints(deal_id: int) -> None:
    if deal := Deal.objects.filter(pk=deal_id, hints_pending=True).first():
        knowledge.remember_winning_line(deal)


@shared_task
def fill_pools() -> None:
    pool.fill()


@shared_task
def solve_pending_deals() -> None:
    work_in_turns("games.tasks.solve_pending_deals", making.solve_next_pending)


@shared_task
def generate_deals() -> None:
    work_in_turns("games.tasks.generate_deals", batches.generate_next)


@shared_task
def review_game(game_id: str) -> None:
    reviews.compute_review(UUID(game_id))


@shared_task
def resume_unfinished_work() -> None:
    """Do again whatever a lost message or a killed worker left undone."""
    overdue = Review.objects.filter(
        findings__isnull=True, requested_at__lt=timezone.now() - REVIEW_PATIENCE
    )
    for game_id in overdue.values_list("game_id", flat=True):
        enqueue("games.tasks.review_game", str(game_id))
    for deal_id in Deal.objects.filter(hints_pending=True).values_list("pk", flat=True):
        enqueue("games.tasks.prepare_hints", deal_id)
    if Deal.objects.filter(pending_seconds__isnull=False).exists():
        resume_turns("games.tasks.solve_pending_deals")
    if Batch.objects.filter(to_make__gt=0).exists():
        resume_turns("games.tasks.generate_deals")


@shared_task
def prune() -> None:
    pruning.prune_guests()
    pruning.prune_hints()
