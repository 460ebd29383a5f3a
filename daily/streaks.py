"""Runs of days with a win, worked out from the entries whenever they are asked for."""

from dataclasses import dataclass
from datetime import date

from accounts.models import Player
from daily import days
from daily.models import Board, Entry


@dataclass(frozen=True)
class Streak:
    current: int
    best: int
    won_today: bool


def streak_of(player: Player) -> Streak:
    won = _days_won(player)
    excused = set(Board.objects.filter(voided=True).values_list("date", flat=True))
    # The length of the run that reaches each day. An excused day carries a run but adds nothing.
    runs: dict[date, int] = {}
    for day in sorted(won | excused):
        runs[day] = runs.get(day - days.ONE_DAY, 0) + (day in won)
    alive_from = days.first_open_day() - days.ONE_DAY
    return Streak(
        current=max((run for day, run in runs.items() if day >= alive_from), default=0),
        best=max(runs.values(), default=0),
        won_today=days.today() in won,
    )


def _days_won(player: Player) -> set[date]:
    wins = player.entries.filter(finished_at__isnull=False, late=False)
    fair_wins = wins.exclude(state=Entry.State.DISQUALIFIED).values_list("board__date", flat=True)
    return set(fair_wins.union(player.repairs.values_list("date", flat=True)))
