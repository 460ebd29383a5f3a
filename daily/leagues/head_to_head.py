"""One member's record against each of the others."""

from collections import Counter
from typing import TypedDict

from accounts.models import Player
from daily import days
from daily.leagues import scoring
from daily.leagues.membership import names_in
from daily.models import Entry, League
from games.rules.progress import WON

DAYS = 28


class Rivalry(TypedDict):
    username: str
    won: int
    drawn: int
    lost: int


def records(league: League, player: Player) -> list[Rivalry]:
    """Most boards first.

    A board goes to more points, then to getting further, then to the quicker or shorter win.
    """
    counted = scoring.counted_boards(scoring.counted_variants(league))
    recent = counted.filter(date__gt=days.today() - DAYS * days.ONE_DAY)
    boards = list(recent.filter(entries__player=player).only("ends_at"))
    still_open = {board.pk for board in boards if not board.is_closed}
    entries = scoring.entries_on(league, boards).filter(reached__isnull=False)
    # A game still in play on an open board has not had its result.
    settled = entries.exclude(board__in=still_open, state=Entry.State.PLAYING)
    effort = "elapsed_ms" if league.scoring == League.Scoring.TIME else "moves"
    rows = settled.exclude(state=Entry.State.DISQUALIFIED).values_list(
        "player_id", "board_id", scoring.earned(league), "reached", effort
    )
    merits = {
        (who, board): (points, reached, -spent if reached == WON else 0)
        for who, board, points, reached, spent in rows
    }
    own = {board: merit for (who, board), merit in merits.items() if who == player.pk}
    outcomes = Counter(
        (who, (own[board] > merit) - (own[board] < merit))
        for (who, board), merit in merits.items()
        if board in own
    )
    found = [
        Rivalry(username=name, won=outcomes[who, 1], drawn=outcomes[who, 0], lost=outcomes[who, -1])
        for who, name in names_in(league).items()
        if who != player.pk
    ]
    return sorted(filter(_boards_shared, found), key=_boards_shared, reverse=True)


def _boards_shared(record: Rivalry) -> int:
    return record["won"] + record["drawn"] + record["lost"]
