"""How many began a board on its day, and how far they got before it closed."""

from collections import Counter

from daily.models import Board, Entry, League
from daily.rankings import tallies
from daily.rankings.history import Day, Result
from daily.rankings.tallies import Band

STEP = 25
# A step is counted in this many rows, so that a crowd's moves do not queue for one.
ROWS_A_STEP = STEP


def ladder_name(board: Board | Day) -> str:
    return f"{board.variant}/reached/{board.date}"


def bands_of(entry: Entry | Result) -> list[Band]:
    if entry.reached is None or entry.state == Entry.State.DISQUALIFIED:
        return []
    step = entry.reached - entry.reached % STEP
    return [(ladder_name(entry.board), step + entry.player_id % ROWS_A_STEP)]


def turnout(board: Board, league: League | None = None) -> dict[int, int]:
    """How many got at least as far as 0, 25, 50, 75 and 100."""
    if league:
        members = league.members.values("player_id")
        entries = board.entries.filter(player_id__in=members, reached__isnull=False)
        counted = entries.exclude(state=Entry.State.DISQUALIFIED)
        sizes = Counter(reached or 0 for reached in counted.values_list("reached", flat=True))
    else:
        sizes = Counter(tallies.band_sizes(ladder_name(board)))
    return {
        step: sum(size for band, size in sizes.items() if band >= step)
        for step in range(0, 100 + 1, STEP)
    }
