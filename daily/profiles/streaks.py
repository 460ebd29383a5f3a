"""Streaks and monthly medals. Neither is stored: both are worked out from the entries."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from daily import days
from daily.day_rules import LONGEST_LAG
from daily.models import Board, Entry

MEDAL_DAYS = {"bronze": 7, "silver": 15, "gold": 25}


@dataclass(frozen=True)
class Rescue:
    """An unfinished game of an earlier day, which the streak depends on."""

    date: date
    game: UUID
    closes_at: datetime


@dataclass(frozen=True)
class Streak:
    current: int
    best: int
    won_today: bool
    rescue: Rescue | None = None


def streak_of(player: Player, today: date | None = None) -> Streak:
    """`today` is the player's date, if the caller knows it."""
    won = _days_won(player)
    if not won:
        return Streak(current=0, best=0, won_today=False)
    today = today or days.today(player)
    missed = _playable_days(player, min(won), today) - won

    run = best = 0
    # Those that a missed day ended, by that day.
    ended = {}
    for day in sorted(won | missed):
        if day in won:
            run += 1
            best = max(best, run)
        else:
            ended[day], run = run, 0
    last_missed = max(missed, default=date.min)
    may_be_saved = ended.get(last_missed) and last_missed >= today - LONGEST_LAG
    rescue = _rescue(player, last_missed) if may_be_saved else None
    current = max(run, ended[last_missed]) if rescue else run
    return Streak(current=current, best=best, won_today=today in won, rescue=rescue)


def _playable_days(player: Player, first: date, today: date) -> set[date]:
    """The days before today that break a streak unless they were won.

    Not one that had no board or a voided one, on which the site was down, or that the player's
    first time zone cut short.
    """
    boards = Board.objects.filter(date__gte=first, date__lt=today)
    # Far enough east, a day can end before the site's own has begun.
    offered = boards.filter(Q(offered=True) | Q(opens_at__gt=timezone.now()))
    playable = offered.exclude(date__in=boards.filter(voided=True).values("date"))
    if player.cut_from and player.cut_to:
        playable = playable.exclude(date__range=(player.cut_from, player.cut_to))
    return set(playable.values_list("date", flat=True))


def _rescue(player: Player, day: date) -> Rescue | None:
    """The game of that day that has got furthest, among those that can still be won in time."""
    in_play = player.entries.filter(
        board__date=day,
        state=Entry.State.PLAYING,
        late=False,
        game__limited_until__gt=timezone.now(),
    )
    found = in_play.order_by("-reached", "pk").values_list("game_id", "game__limited_until")
    return next((Rescue(day, game, deadline) for game, deadline in found[:1] if deadline), None)


def counting_wins(player: Player) -> QuerySet[Entry]:
    """The wins that count for streaks and medals."""
    wins = player.entries.filter(finished_at__isnull=False, late=False)
    return wins.exclude(state=Entry.State.DISQUALIFIED)


def _days_won(player: Player) -> set[date]:
    fair_wins = counting_wins(player).values_list("board__date", flat=True)
    return set(fair_wins.union(player.repairs.values_list("date", flat=True)))


@dataclass(frozen=True)
class MonthWon:
    month: str
    days_won: int
    medal: str | None


def month_of(player: Player, first: date) -> MonthWon:
    wins = counting_wins(player).filter(board__date__range=(first, days.last_of_month(first)))
    return _month_won(f"{first:%Y-%m}", wins.values("board__date").distinct().count())


def medals_of(player: Player) -> list[MonthWon]:
    """The months that earned one, latest first."""
    won = counting_wins(player).values_list("board__date", flat=True).distinct()
    counts = Counter(f"{day:%Y-%m}" for day in won)
    months = [_month_won(month, count) for month, count in sorted(counts.items(), reverse=True)]
    return [month for month in months if month.medal]


def _month_won(month: str, days_won: int) -> MonthWon:
    earned = [medal for medal, needed in MEDAL_DAYS.items() if days_won >= needed]
    return MonthWon(month, days_won, earned[-1] if earned else None)
