"""A season's table: each member's place, the days that count, and why a tie fell as it did."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import chain, pairwise

from django.utils.translation import pgettext

from daily.days import ONE_DAY
from daily.leagues import scores
from daily.leagues.membership import members_of
from daily.leagues.models import League, Season
from daily.leagues.scores import Score
from daily.leagues.scoring import Rules

MEMBER_FIELDS = ("player_id", "player__user__username", "player__listed")


class Tie(StrEnum):
    """What separates a row from the one above it, which has the same points."""

    WINS = "wins"
    TIME = "time"
    MOVES = "moves"
    SHARED = "shared"


@dataclass
class Row:
    username: str | None
    """None if the account was deleted."""
    has_profile: bool
    """False for a member who stays off public boards."""
    days: list[int]
    """A packed score for each day of the season."""
    score: Score
    days_scored: int
    rank: int = 1
    tie: Tie | None = None


def rules_of(season: Season) -> Rules:
    return season if season.is_over else season.league


def dates_of(season: Season) -> list[date]:
    return [season.first_day + n * ONE_DAY for n in range(season.length)]


def rows_of(season: Season) -> list[Row]:
    """Every member, best first. The caller has run `close_due`."""
    if season.is_over:
        kept = season.members.exclude(player__user__is_active=False).order_by("pk")
        members = list(kept.values_list(*MEMBER_FIELDS, "days"))
    else:
        members = [(*one, []) for one in members_of(season.league).values_list(*MEMBER_FIELDS)]
    players = [player for player, *_ in members if player]
    by_day = scores.cached_by_day(
        f"season:{season.pk}", rules_of(season), players, season.first_day, season.last_day
    )
    rows = []
    for player, username, listed, kept_days in members:
        days = by_day[player] if player else [scores.pack(*day) for day in kept_days]
        rows.append(row_of(username, bool(listed), days, season.best_days))
    return ranked(rows, rules_of(season))


def row_of(
    username: str | None, listed: bool, days: list[int], best_days: int | None = None
) -> Row:
    counted = sorted(days)[-best_days:] if best_days else days
    return Row(username, listed, days, scores.unpack(sum(counted)), len(days) - days.count(0))


def ranked(rows: list[Row], rules: Rules) -> list[Row]:
    rows.sort(key=lambda row: -scores.pack(*row.score))
    by_effort = Tie.MOVES if rules.scoring == League.Scoring.MOVES else Tie.TIME
    for position, (above, row) in enumerate(pairwise(rows), 2):
        row.rank = above.rank if row.score == above.score else position
        if row.score.points and row.score.points == above.score.points:
            by_wins = row.score.wins != above.score.wins
            row.tie = Tie.SHARED if row.rank == above.rank else Tie.WINS if by_wins else by_effort
    return rows


def champions_of(season: Season, rows: list[Row]) -> list[Row]:
    """Several if they share first place. None until it is over, or if nobody scored."""
    return [row for row in rows if season.is_over and row.rank == 1 and row.score.points]


def counted_days(season: Season, row: Row) -> set[int]:
    """Indexes into `row.days`. Of two equal days, the earlier counts."""
    scored = [index for index, score in enumerate(row.days) if score]
    return set(sorted(scored, key=lambda index: -row.days[index])[: season.best_days])


def csv_rows(rules: Rules, rows: list[Row], dates: list[date]) -> Iterator[list[object]]:
    """With a column of points for each of `dates`, which are all the rows' days or none."""
    if rules.scoring == League.Scoring.MOVES:
        effort = pgettext("CSV heading", "total_moves")
    else:
        effort = pgettext("CSV heading", "total_ms")
    # Not in a generator, which would run after the request's language is gone.
    headings: list[object] = [*csv_headings(), pgettext("CSV heading", "wins"), effort, *dates]
    lines: Iterator[list[object]] = (
        [row.rank, row.username, *row.score, *map(scores.points_of, row.days[: len(dates)])]
        for row in rows
    )
    return chain([headings], lines)


def csv_headings() -> list[str]:
    """Those that begin each of a league's files."""
    return [
        pgettext("CSV heading", "rank"),
        pgettext("CSV heading", "username"),
        pgettext("CSV heading", "points"),
    ]
