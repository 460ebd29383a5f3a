"""Streaks and monthly medals. Neither is stored: both are worked out from the entries."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from daily import days
from daily.models import GRACE, Board, Entry

MEDAL_DAYS = {"bronze": 7, "silver": 15, "gold": 25}


@dataclass(frozen=True)
class Streak:
    current: int
    best: int
    won_today: bool


def streak_of(player: Player) -> Streak:
    won = _days_won(player)
    if not won:
        return Streak(current=0, best=0, won_today=False)
    boards = Board.objects.filter(date__gte=min(won))
    # A day that had no board, or a voided one, or on which the site was down, breaks nothing.
    playable = boards.filter(offered=True).exclude(
        date__in=boards.filter(voided=True).values("date")
    )
    endings = dict(playable.values_list("date", "ends_at"))
    closed_if_ended_by = timezone.now() - GRACE

    run = best = still_alive = 0
    for day in sorted(won | endings.keys()):
        if day in won:
            run += 1
            best = max(best, run)
            continue
        if endings[day] > closed_if_ended_by:
            still_alive = max(still_alive, run)
        run = 0
    return Streak(current=max(run, still_alive), best=best, won_today=days.today() in won)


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
