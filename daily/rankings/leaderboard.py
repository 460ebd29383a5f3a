"""The order of the wins on one board."""

from django.db.models import QuerySet

from daily.models import Board, Entry, League
from daily.rankings import turnout
from daily.rankings.history import Day, Result
from daily.rankings.ladder import Ladder, open_ladder
from daily.rankings.order import Order
from daily.rankings.tallies import Band

BAND_MS = 10_000
LAST_BAND_MS = 3_600_000
# Starts are counted in this many rows, so that a crowd at midnight does not queue for one.
START_BANDS = 32
LISTED_STATES = (Entry.State.RANKED, Entry.State.ASSISTED)


def time_band(elapsed_ms: int) -> int:
    return min(elapsed_ms - elapsed_ms % BAND_MS, LAST_BAND_MS)


BY_TIME = Order(
    score="elapsed_ms",
    highest_first=False,
    tie_breaks=("moves", "finished_at", "player_id"),
    band_of=time_band,
    shown=("elapsed_ms", "moves", "undos", "breaks"),
)


def ladder_name(board: Board | Day, kind: str) -> str:
    """`kind` is one of the listed states, or `started`."""
    return f"{board.variant}/{kind}/{board.date}"


def leaderboard(
    board: Board, state: Entry.State = Entry.State.RANKED, league: League | None = None
) -> Ladder:
    wins = Entry.objects.filter(board=board, state=state, finished_at__isnull=False)
    return open_ladder(BY_TIME, wins, ladder_name(board, state), league)


def bands_of(entry: Entry | Result) -> list[Band]:
    """The tallies that count this entry."""
    bands = [(ladder_name(entry.board, "started"), entry.player_id % START_BANDS)]
    if entry.listed and entry.state in LISTED_STATES:
        bands.append((ladder_name(entry.board, entry.state), time_band(entry.elapsed_ms)))
    return bands + turnout.bands_of(entry)


def bands_if_listed(entries: QuerySet[Entry]) -> list[Band]:
    """The tallies that count these entries only while their player is on public boards."""
    wins = entries.filter(state__in=LISTED_STATES)
    rows = wins.values_list("board__variant", "board__date", "state", "elapsed_ms")
    return [(ladder_name(Day(name, day), state), time_band(ms)) for name, day, state, ms in rows]


def percentile(ladder: Ladder, entry: Entry, rank: int) -> int | None:
    """The share of the other ranked wins that this one beats; None if there are none."""
    others = ladder.count - ladder.shows(entry)
    return 100 * max(0, others - (rank - 1)) // others if others > 0 else None
