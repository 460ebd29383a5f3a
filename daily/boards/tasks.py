"""The workers' jobs for boards: the coming week, fair deals, and a new site's past days."""

import time
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from config.base.jobs import enqueue, work_in_turns
from daily import days
from daily.boards.store import (
    claim_fair,
    daily_variants,
    ensure_coming_boards,
    ensure_todays_boards,
    find_deal,
    grade_of,
    put_deal,
    release,
    weekly_curve,
)
from daily.models import SCHEDULE, Board
from games.deals import pool
from games.engine import GRADED_VARIANTS
from games.help.tasks import prepare_odds
from games.models import Deal
from games.signals import fair_deal_pooled

# Leaves time for a try that runs over, and for making the boards, within ten seconds.
SECONDS_AT_START = 7


def find_deals_for_today() -> None:
    """Search briefly for the fair deals of today's missing boards, before any worker runs."""
    deadline = time.monotonic() + SECONDS_AT_START
    today = days.today()
    grade = grade_of(today)
    made = set(Board.objects.filter(date=today).values_list("variant", flat=True))
    missing = [name for name in daily_variants() if name in GRADED_VARIANTS - made]
    for variant in missing if settings.YUKON_FAIR_SHARE else []:
        if not pool.fair_levels()[variant, grade]:
            pool.fill(variant, grade, deadline)


def replaceable() -> QuerySet[Board]:
    """The boards that are not locked and that staff neither chose nor titled, nearest first."""
    coming = Board.objects.filter(locks_at__gt=timezone.now(), chosen=False, title="")
    return coming.filter(variant__in=GRADED_VARIANTS).select_related("deal").order_by("date")


def replace_with_fair_deals() -> None:
    """Wherever a board lacks a fair deal of its weekday's grade, and one is ready."""
    grades = weekly_curve()
    for seen in replaceable():
        grade = grades[seen.date.weekday()]
        if not (seen.deal.fair and seen.deal.grade == grade):
            _replace(seen, grade)


def follow_curve() -> int:
    """Give every board its weekday's grade now, fair or not, and count those that change.

    It runs the solver, so do not call it in a transaction.
    """
    grades = weekly_curve()
    return sum(
        _replace(seen, grade, find_deal(seen.date, seen.variant, grade))
        for seen in replaceable()
        if seen.deal.grade != (grade := grades[seen.date.weekday()])
    )


@transaction.atomic
def _replace(seen: Board, grade: str, otherwise: Deal | None = None) -> bool:
    """With a fair deal if one is ready, unless the board has changed or opened meanwhile."""
    SCHEDULE.take_alone()
    board = replaceable().filter(pk=seen.pk, deal=seen.deal).first()
    if not board or not (deal := claim_fair(board.variant, grade) or otherwise):
        return False
    release(board.deal_id)
    put_deal(board, deal)
    return True


def make_next_past_board() -> bool:
    """Make the latest missing past board. False if none was missing.

    They are for recent days before the site's first, so an older site gets none. Nobody was
    offered them on their day, so they break no streak.
    """
    ensure_todays_boards()
    today = days.today()
    first_day = Board.objects.filter(offered=True).order_by("date").values_list("date", flat=True)
    before = first_day.first() or today
    recent = [today - back * days.ONE_DAY for back in range(1, settings.YUKON_PAST_DAYS + 1)]
    made = set(Board.objects.filter(date__in=recent).values_list("date", "variant"))
    for day in recent:
        for variant in daily_variants():
            if day < before and (day, variant) not in made:
                _make(Board(date=day, variant=variant))
                return True
    return False


def _make(board: Board) -> None:
    # Not from the fair pool, which the coming boards need.
    deal = find_deal(board.date, board.variant)
    with transaction.atomic():
        SCHEDULE.take_alone()
        if not Board.objects.filter(date=board.date, variant=board.variant).exists():
            put_deal(board, deal)


@shared_task
def make_boards() -> None:
    ensure_coming_boards()
    for board in ensure_todays_boards():
        enqueue(prepare_odds, board.deal_id)
    replace_with_fair_deals()


@shared_task
def make_past_boards() -> None:
    work_in_turns(make_past_boards, make_next_past_board)


@receiver(fair_deal_pooled)
def use_fair_deal(**_: Any) -> None:
    replace_with_fair_deals()
