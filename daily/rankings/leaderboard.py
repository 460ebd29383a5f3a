"""The order of the wins on one board, a histogram of their times, and how far the rest got."""

from collections import Counter
from itertools import accumulate

from django.db.models import QuerySet

from daily.leagues.models import League
from daily.models import Board, Entry
from daily.rankings import tallies
from daily.rankings.history import Day, Result
from daily.rankings.ranks import LeagueRanking, Order, PublicRanking, Ranking
from daily.rankings.tallies import Band

BAND_MS = 10_000
LAST_BAND_MS = 3_600_000
# Starts are counted in this many rows, so that starts at midnight do not wait for one row lock.
START_BANDS = 32
LISTED_STATES = (Entry.State.RANKED, Entry.State.ASSISTED)
STEP = 25
# Each step of progress is counted in this many rows, so that moves do not wait for one row lock.
ROWS_A_STEP = STEP
MAX_BARS = 16
WIDTHS_MS = (10_000, 20_000, 30_000, 60_000, 120_000, 300_000)
# The slowest few share the last bar, so that a game left open all day does not squash the rest.
SHARE_IN_FULL = 0.95


def time_band(elapsed_ms: int) -> int:
    return min(elapsed_ms - elapsed_ms % BAND_MS, LAST_BAND_MS)


BY_TIME = Order(
    score="elapsed_ms",
    highest_first=False,
    tie_breaks=("moves", "finished_at", "player_id"),
    band_of=time_band,
    shown=("elapsed_ms", "moves", "undos", "breaks"),
)


def ranking_name(board: Board | Day, kind: str) -> str:
    """`kind` is one of the listed states, `started` or `reached`."""
    return f"{board.variant}/{kind}/{board.date}"


def leaderboard(
    board: Board, state: Entry.State = Entry.State.RANKED, league: League | None = None
) -> Ranking:
    wins = Entry.objects.filter(board=board, state=state, finished_at__isnull=False)
    if league:
        return LeagueRanking(BY_TIME, wins, league)
    return PublicRanking(BY_TIME, wins, ranking_name(board, state))


def bands_of(entry: Entry | Result) -> list[Band]:
    """The tallies that count this entry."""
    bands = [(ranking_name(entry.board, "started"), entry.player_id % START_BANDS)]
    if entry.listed and entry.state in LISTED_STATES:
        bands.append((ranking_name(entry.board, entry.state), time_band(entry.elapsed_ms)))
    return bands + turnout_bands_of(entry)


def bands_if_listed(entries: QuerySet[Entry]) -> list[Band]:
    """The tallies that count these entries only while their player is on public boards."""
    wins = entries.filter(state__in=LISTED_STATES)
    rows = wins.values_list("board__variant", "board__date", "state", "elapsed_ms")
    return [(ranking_name(Day(name, day), state), time_band(ms)) for name, day, state, ms in rows]


def percentile(ranking: Ranking, entry: Entry, rank: int) -> int | None:
    """The share of the other ranked wins that this one beats; None if there are none."""
    others = ranking.count - ranking.shows(entry)
    return 100 * max(0, others - (rank - 1)) // others if others > 0 else None


def turnout_bands_of(entry: Entry | Result) -> list[Band]:
    if entry.reached is None or entry.state == Entry.State.DISQUALIFIED:
        return []
    step = entry.reached - entry.reached % STEP
    return [(ranking_name(entry.board, "reached"), step + entry.player_id % ROWS_A_STEP)]


def turnout(board: Board, league: League | None = None) -> dict[int, int]:
    """How many got at least as far as 0, 25, 50, 75 and 100."""
    if league:
        members = league.members.values("player_id")
        entries = board.entries.filter(player_id__in=members, reached__isnull=False)
        counted = entries.exclude(state=Entry.State.DISQUALIFIED)
        sizes = Counter(reached or 0 for reached in counted.values_list("reached", flat=True))
    else:
        sizes = Counter(tallies.band_sizes(ranking_name(board, "reached")))
    return {
        step: sum(size for band, size in sizes.items() if band >= step)
        for step in range(0, 100 + 1, STEP)
    }


def histogram(bands: dict[int, int]) -> list[dict[str, int | None]]:
    """`bands` are a leaderboard's, fastest first."""
    if not bands:
        return []
    enough = SHARE_IN_FULL * sum(bands.values())
    running = zip(bands, accumulate(bands.values()), strict=True)
    fastest, slow = min(bands), next(band for band, total in running if total >= enough)
    width = next(width for width in WIDTHS_MS if slow // width - fastest // width < MAX_BARS - 1)
    first, overflow = fastest // width, min(slow // width + 1, LAST_BAND_MS // width)
    counts: Counter[int] = Counter()
    for band, size in bands.items():
        counts[min(band // width, overflow)] += size
    return [
        {
            "from_ms": index * width,
            "to_ms": None if index == overflow else (index + 1) * width,
            "count": counts[index],
        }
        for index in range(first, max(counts) + 1)
    ]
