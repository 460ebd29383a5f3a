"""Points, and their sums over a week, a month and all time."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.db.models import F, OuterRef, QuerySet, Subquery, TextChoices

from accounts.models import Player
from daily import days
from daily.models import Board, Entry, Standing
from daily.rankings import tallies
from daily.rankings.history import Day, Result
from daily.rankings.ranks import Order, PublicRanking, Ranking
from daily.rankings.tallies import Band

WIN_POINTS = 100
BONUS_UNDER_MS = 20 * 60_000
MS_PER_BONUS_POINT = 10_000
# Bands widen as points grow, so that years of play make only a few hundred of them.
BAND_BITS = 7


class Period(TextChoices):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def span(self, day: date) -> tuple[date, date] | None:
        """The first and last day of the period around this one."""
        if self is Period.WEEK:
            return days.week_of(day)
        if self is Period.MONTH:
            return day.replace(day=1), days.last_of_month(day)
        return None


def points_for(elapsed_ms: int) -> int:
    """By the time as it is shown, in whole seconds."""
    shown_ms = elapsed_ms - elapsed_ms % 1000
    return WIN_POINTS + max(0, BONUS_UNDER_MS - shown_ms) // MS_PER_BONUS_POINT


def points_band(points: int) -> int:
    """The most points in this score's band: all that share its first BAND_BITS binary digits."""
    spare_bits = max(0, points.bit_length() - BAND_BITS)
    return points | ((1 << spare_bits) - 1)


BY_POINTS = Order(
    score="points",
    highest_first=True,
    tie_breaks=("total_ms", "player_id"),
    band_of=points_band,
    shown=("points", "wins", "total_ms"),
)


def ranking_name(variant: str, period: Period, day: date) -> str:
    span = period.span(day)
    return f"{variant}/{period}/{span[0]}" if span else f"{variant}/{period}"


def standings(name: str) -> Ranking:
    return PublicRanking(BY_POINTS, Standing.objects.filter(ladder=name), name)


def bands_of(rows: Iterable[Standing]) -> list[Band]:
    return [(row.ladder, points_band(row.points)) for row in rows if row.listed and row.wins]


def bands_if_listed(rows: QuerySet[Standing]) -> list[Band]:
    return [(name, points_band(points)) for name, points in rows.values_list("ladder", "points")]


def follow(
    player: Player, before: Sequence[Entry | Result], after: Sequence[Entry | Result]
) -> tuple[list[Band], list[Band]]:
    """Update one player's standings after a change to their entries.

    Returns the bands that those standings left, and the bands that they arrived in.
    """
    changes = [
        (name, win, times)
        for entries, times in ((before, -1), (after, 1))
        for win in entries
        if win.state == Entry.State.RANKED
        for name in _rankings_of(win.board)
    ]
    names = {name for name, _, _ in changes}
    if not names:
        return [], []
    rows = {row.ladder: row for row in player.standings.filter(ladder__in=names)}
    rows |= {name: Standing(ladder=name, player=player) for name in sorted(names - rows.keys())}
    left = bands_of(rows.values())

    for name, win, times in changes:
        rows[name].points += times * win.points
        rows[name].wins += times
        rows[name].total_ms += times * win.elapsed_ms
    _save(player, list(rows.values()))
    return left, bands_of(rows.values())


def _save(player: Player, rows: list[Standing]) -> None:
    """A standing exists only while it has a win."""
    for row in rows:
        row.pk, row.listed = None, player.listed
    Standing.objects.bulk_create(
        [row for row in rows if row.wins],
        update_conflicts=True,
        unique_fields=["ladder", "player"],
        update_fields=["points", "wins", "total_ms", "listed"],
    )
    if emptied := [row.ladder for row in rows if not row.wins]:
        player.standings.filter(ladder__in=emptied).delete()


def subtract_board(board: Board) -> None:
    """Take all of a board's ranked wins out of the standings, without loading them."""
    wins = board.entries.filter(state=Entry.State.RANKED)
    own_win = wins.filter(player_id=OuterRef("player_id"))
    for name in _rankings_of(board):
        winners = Standing.objects.filter(ladder=name, player_id__in=wins.values("player_id"))
        winners.filter(wins=1).delete()
        winners.update(
            points=F("points") - Subquery(own_win.values("points")),
            wins=F("wins") - 1,
            total_ms=F("total_ms") - Subquery(own_win.values("elapsed_ms")),
        )
        recount(name)


def recount(name: str) -> None:
    tallies.replace(name, BY_POINTS.count_bands(Standing.objects.filter(ladder=name, listed=True)))


def _rankings_of(board: Board | Day) -> list[str]:
    return [ranking_name(board.variant, period, board.date) for period in Period]
