"""Gives a new site some past boards to practise on."""

from django.conf import settings
from django.db import transaction

from daily import days
from daily.boards import daily_variants, ensure_todays_boards, find_deal, put_deal
from daily.locks import SCHEDULE
from daily.models import Board


def make_next_past_board() -> bool:
    """Make the latest that is missing, and say whether one was.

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
