"""The admin's calendar: a month of one variant's boards."""

import calendar
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.dateformat import format as format_date

from daily import days
from daily.boards.store import DAYS_AHEAD, daily_variants
from daily.models import Board
from daily.rankings import tallies
from daily.rankings.leaderboard import ranking_name
from games.rules import VARIANTS

YEARS = range(2000, 3000)


@dataclass(frozen=True)
class Day:
    date: date
    board: Board | None
    players: int
    days_away: int

    @property
    def is_overdue(self) -> bool:
        """The scheduler should have made its board by now."""
        return self.board is None and 0 <= self.days_away <= DAYS_AHEAD

    @property
    def is_locked_early(self) -> bool:
        """Its date has begun for a player in the east, and not yet for the site."""
        return self.board is not None and self.days_away > 0 and self.board.is_locked


def calendar_url(variant: str, day: date) -> str:
    return f"{reverse('admin:daily_board_calendar')}?variant={variant}&month={day:%Y-%m}"


def day_in_words(day: date) -> str:
    return format_date(day, "l j F Y")


def days_with_boards(variant: str, dates: list[date]) -> list[Day]:
    found = Board.objects.select_related("deal").filter(variant=variant, date__in=dates)
    boards = {board.date: board for board in found}
    names = {day: ranking_name(board, "started") for day, board in boards.items()}
    players = tallies.totals(names.values())
    today = days.today()
    return [
        Day(day, boards.get(day), players[names.get(day, "")], (day - today).days) for day in dates
    ]


def month_context(request: HttpRequest) -> dict[str, Any]:
    first = _chosen_month(request.GET.get("month", ""))
    variants = daily_variants() or list(VARIANTS)
    variant = request.GET.get("variant", "")
    variant = variant if variant in VARIANTS else variants[0]
    dates = list(calendar.Calendar().itermonthdates(first.year, first.month))
    return {
        "title": "Calendar",
        "month": first,
        "variant": variant,
        "tabs": [(name, VARIANTS[name].title, calendar_url(name, first)) for name in variants],
        "previous_url": calendar_url(variant, first - days.ONE_DAY),
        "next_url": calendar_url(variant, days.last_of_month(first) + days.ONE_DAY),
        "days": days_with_boards(variant, dates),
    }


def _chosen_month(text: str) -> date:
    this_month = days.today().replace(day=1)
    try:
        month = date.fromisoformat(f"{text}-01")
    except ValueError:
        return this_month
    return month.replace(day=1) if month.year in YEARS else this_month
