"""A month's medal, by the days won in it. Like streaks, medals are never stored."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from accounts.models import Player
from daily import days
from daily.streaks import counting_wins

DAYS_FOR = {"bronze": 7, "silver": 15, "gold": 25}


@dataclass(frozen=True)
class MonthWon:
    month: str
    days_won: int
    medal: str | None


def month_of(player: Player, first: date) -> MonthWon:
    wins = counting_wins(player).filter(board__date__range=(first, days.last_of_month(first)))
    return _judge(f"{first:%Y-%m}", wins.values("board__date").distinct().count())


def medals_of(player: Player) -> list[MonthWon]:
    """The months that earned one, latest first."""
    won = counting_wins(player).values_list("board__date", flat=True).distinct()
    counts = Counter(f"{day:%Y-%m}" for day in won)
    months = [_judge(month, count) for month, count in sorted(counts.items(), reverse=True)]
    return [month for month in months if month.medal]


def _judge(month: str, days_won: int) -> MonthWon:
    earned = [medal for medal, needed in DAYS_FOR.items() if days_won >= needed]
    return MonthWon(month, days_won, earned[-1] if earned else None)
