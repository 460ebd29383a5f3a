"""Gives boards fair deals: today's at a first start, and coming ones as fair deals arrive."""

import time

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from daily import curve, days
from daily.boards import claim_fair, daily_variants, find_deal, put_deal, release
from daily.locks import SCHEDULE
from daily.models import Board
from games.deals import fair_work, pool
from games.models import Deal
from games.solving import GRADED_VARIANTS

# Leaves time for a try that runs over, and for making the boards, within ten seconds.
SECONDS_AT_START = 7


def find_deals_for_today() -> None:
    """Search briefly for the fair deals of today's missing boards, before any worker runs."""
    deadline = time.monotonic() + SECONDS_AT_START
    today = days.today()
    grade = curve.grade_of(today)
    made = set(Board.objects.filter(date=today).values_list("variant", flat=True))
    missing = [name for name in daily_variants() if name in GRADED_VARIANTS - made]
    for variant in missing if settings.YUKON_FAIR_SHARE else []:
        if not pool.fair_levels()[variant, grade]:
            fair_work.fill(variant, grade, deadline)


def replaceable() -> QuerySet[Board]:
    """The boards that have not opened and whose deals no staff member chose, nearest first."""
    coming = Board.objects.filter(opens_at__gt=timezone.now(), chosen=False)
    return coming.filter(variant__in=GRADED_VARIANTS).select_related("deal").order_by("date")


def replace_with_fair_deals() -> None:
    """Wherever a board lacks a fair deal of its weekday's grade, and one is ready."""
    grades = curve.weekly_curve()
    for seen in replaceable():
        grade = grades[seen.date.weekday()]
        if not (seen.deal.fair and seen.deal.grade == grade):
            _replace(seen, grade)


def follow_curve() -> int:
    """Give every board its weekday's grade now, fair or not, and count those that change.

    It solves, so it is not for a transaction.
    """
    grades = curve.weekly_curve()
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
