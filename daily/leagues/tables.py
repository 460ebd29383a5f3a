"""A league's tables: points over a period, each week and its champions, and head to head."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Self, TypedDict

from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from accounts.models import Player
from daily import days
from daily.day_rules import GRACE
from daily.leagues import scoring
from daily.leagues.membership import members_of, names_in
from daily.leagues.models import League
from daily.models import Entry, Standing
from daily.rankings import standings
from daily.rankings.standings import Period
from games.rules.position import WON

# A player's id, points, wins and total time.
Total = tuple[int, int, int, int]
ONE_WEEK = timedelta(weeks=1)
NOT_PLAYED = {"points": 0, "how_far": None}
HEAD_TO_HEAD_DAYS = 28


class Place(TypedDict):
    rank: int
    username: str
    points: int
    wins: int
    total_ms: int


def table(
    league: League, period: Period, day: date, variants: list[str], names: dict[int, str]
) -> dict[int, Place]:
    """Those of `names` who have points, by player's id, best first."""
    by_time = league.scoring == League.Scoring.TIME
    totals = (_public_totals if by_time else _own_totals)(league, period, day, variants)
    return _rank([total for total in totals if total[1] and total[0] in names], names, by_time)


def _public_totals(
    league: League, period: Period, day: date, variants: list[str]
) -> Iterable[Total]:
    rows = Standing.objects.filter(
        ladder__in=[standings.ranking_name(variant, period, day) for variant in variants],
        player_id__in=league.members.values("player_id"),
    )
    return rows.values_list("player_id").annotate(Sum("points"), Sum("wins"), Sum("total_ms"))


def _own_totals(league: League, period: Period, day: date, variants: list[str]) -> Iterable[Total]:
    boards = scoring.counted_boards(variants)
    if span := period.span(day):
        boards = boards.filter(date__range=span)
    wins = [Entry.State.RANKED]
    if league.scoring == League.Scoring.FRIENDLY:
        wins.append(Entry.State.ASSISTED)
    return (
        scoring.entries_on(league, boards)
        .values_list("player_id")
        .annotate(
            earned=Sum(scoring.earned(league)),
            wins=Count("pk", filter=Q(state__in=wins)),
            total_ms=Sum("elapsed_ms", filter=Q(state__in=wins), default=0),
        )
    )


def _rank(totals: list[Total], names: dict[int, str], by_time: bool) -> dict[int, Place]:
    """Time breaks ties as in the public standings. Where it does not count, a rank is shared."""
    totals.sort(key=lambda total: (-total[1], total[3] if by_time else 0, total[0]))
    places, rank_of_points = {}, dict[int, int]()
    for position, (player_id, points, wins, total_ms) in enumerate(totals, 1):
        rank = position if by_time else rank_of_points.setdefault(points, position)
        places[player_id] = Place(
            rank=rank, username=names[player_id], points=points, wins=wins, total_ms=total_ms
        )
    return places


@dataclass(frozen=True)
class Week:
    first_day: date
    last_day: date
    ends_at: datetime
    """When its Sunday has ended for everyone."""

    @classmethod
    def around(cls, day: date) -> Self:
        monday, sunday = days.week_of(day)
        return cls(monday, sunday, days.close_of(sunday) - GRACE)

    @property
    def is_over(self) -> bool:
        """Its last boards have closed."""
        return timezone.now() >= self.ends_at + GRACE


def places(league: League, week: Week) -> dict[int, Place]:
    return _places(league, week, _members_in(league, [week])[week])


def _places(league: League, week: Week, names: dict[int, str]) -> dict[int, Place]:
    return table(league, Period.WEEK, week.first_day, scoring.counted_variants(league), names)


def _members_in(league: League, weeks: list[Week]) -> dict[Week, dict[int, str]]:
    """Those who joined after a week are left out of it, so that no newcomer takes an old title."""
    members = members_of(league).values_list("player_id", "player__user__username", "joined_at")
    return {
        week: {player: name for player, name, joined_at in members if joined_at < week.ends_at}
        for week in weeks
    }


def week_rows(league: League, week: Week) -> list[dict[str, Any]]:
    """Everyone who was a member in the week, best first."""
    names = _members_in(league, [week])[week]
    ranked, cells = _places(league, week, names), _cells(league, week)
    others = {
        player: {"username": name, "rank": None, "points": 0}
        for player, name in names.items()
        if player not in ranked
    }
    rows: dict[int, Mapping[str, Any]] = {**ranked, **others}
    return [{**row, "days": cells[player]} for player, row in rows.items()]


def _cells(league: League, week: Week) -> defaultdict[int, list[object]]:
    boards = scoring.counted_boards(scoring.counted_variants(league))
    entries = scoring.entries_on(league, boards.filter(date__range=(week.first_day, week.last_day)))
    in_time = entries.filter(reached__isnull=False).exclude(state=Entry.State.DISQUALIFIED)
    by_day = in_time.values_list("player_id", "board__date")
    cells: defaultdict[int, list[object]] = defaultdict(lambda: [NOT_PLAYED] * ONE_WEEK.days)
    for player, day, points, how_far in by_day.annotate(
        earned=Sum(scoring.earned(league)), how_far=Max("reached")
    ):
        cells[player][day.weekday()] = {"points": points, "how_far": how_far}
    return cells


def finished_weeks(league: League) -> list[date]:
    """The Mondays of the league's weeks that are over, latest first."""
    latest = Week.around(days.today() - ONE_WEEK)
    monday = latest.first_day if latest.is_over else latest.first_day - ONE_WEEK
    founded = days.day_of(league.created_at)
    count = -((founded - monday).days // ONE_WEEK.days) + 1
    return [monday - back * ONE_WEEK for back in range(count)]


def champions(league: League, weeks: list[Week]) -> dict[Week, list[Place]]:
    """A week has several if they tied, and none if nobody scored."""
    return {
        week: [place for place in _places(league, week, names).values() if place["rank"] == 1]
        for week, names in _members_in(league, weeks).items()
    }


def head_to_head(league: League, player: Player) -> list[dict[str, Any]]:
    """The player's record against each member, most boards in common first.

    A board goes to more points, then to getting further, then to the quicker or shorter win.
    """
    counted = scoring.counted_boards(scoring.counted_variants(league))
    recent = counted.filter(date__gt=days.today() - HEAD_TO_HEAD_DAYS * days.ONE_DAY)
    boards = list(recent.filter(entries__player=player).only("final_at"))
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
    shared = {who: sum(outcomes[who, sign] for sign in (1, 0, -1)) for who, _ in outcomes}
    members = sorted(names_in(league).items(), key=lambda member: -shared.get(member[0], 0))
    return [
        {
            "username": name,
            "won": outcomes[who, 1],
            "drawn": outcomes[who, 0],
            "lost": outcomes[who, -1],
        }
        for who, name in members
        if who != player.pk and who in shared
    ]
