"""A league's tables: points over a period, each week and its champions, and head to head."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, Self, TypedDict

from django.db.models import Max, Sum
from django.utils import timezone

from accounts.models import Player
from daily import days
from daily.boards.progress import REACHED
from daily.day_rules import GRACE
from daily.leagues import closed_days, scores, scoring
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
ALL_TIME = (date(days.YEARS.start, 1, 1), date.max)
# No time zone's date is further from another's.
FURTHEST_AHEAD = timedelta(days=2)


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
    totals = (
        _public_totals(league, period, day, variants)
        if by_time
        else _own_totals(league, period, day, variants, names)
    )
    return _rank(league, totals, names)


def _public_totals(
    league: League, period: Period, day: date, variants: list[str]
) -> Iterable[Total]:
    rows = Standing.objects.filter(
        ladder__in=[standings.ranking_name(variant, period, day) for variant in variants],
        player_id__in=league.members.values("player_id"),
    )
    return rows.values_list("player_id").annotate(Sum("points"), Sum("wins"), Sum("total_ms"))


def _own_totals(
    league: League, period: Period, day: date, variants: list[str], players: Collection[int]
) -> Iterable[Total]:
    first, last = period.span(day) or ALL_TIME
    name = f"totals:{league.pk}:{league.scoring}:{'+'.join(variants)}:{first}:{last}"
    read = partial(scores.totals, league, variants)
    totals = closed_days.add_up(name, players, first, last, read)
    return [(player, *scores.unpack(total)) for player, total in totals.items()]


def _rank(league: League, found: Iterable[Total], names: dict[int, str]) -> dict[int, Place]:
    """Time breaks ties as in the public standings. Where it does not count, a rank is shared."""
    by_time = league.scoring == League.Scoring.TIME
    totals = [total for total in found if total[1] and total[0] in names]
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
        earned=Sum(scoring.earned(league)), how_far=Max(REACHED)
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


def champions(league: League, mondays: list[date]) -> dict[date, list[Place]]:
    """Of finished weeks in a row. A week has several if they tied, and none if nobody scored."""
    if not mondays:
        return {}
    first, last = min(mondays), max(mondays) + ONE_WEEK - days.ONE_DAY
    members = _members_in(league, list(map(Week.around, mondays)))
    players = {player for names in members.values() for player in names}
    by_day = scores.cached_by_day(f"weeks:{league.pk}:{first}", league, players, first, last)
    found = {}
    for week, names in members.items():
        start = (week.first_day - first).days
        span = slice(start, start + ONE_WEEK.days)
        totals = [(player, *scores.unpack(sum(by_day[player][span]))) for player in names]
        ranked = _rank(league, totals, names).values()
        found[week.first_day] = [place for place in ranked if place["rank"] == 1]
    return found


def head_to_head(league: League, player: Player) -> list[dict[str, Any]]:
    """The player's record against each member, most boards in common first.

    A board goes to more points, then to getting further, then to the quicker or shorter win.
    """
    names, today = names_in(league), days.today()
    first, last = today - (HEAD_TO_HEAD_DAYS - 1) * days.ONE_DAY, today + FURTHEST_AHEAD
    name = f"head to head:{league.pk}:{league.scoring}:{league.variant}"
    merits = closed_days.add_up(name, names, first, last, partial(_merits, league))
    own = [(slot, merit) for slot, merit in enumerate(merits.get(player.pk, [])) if merit]
    records = []
    for other, username in names.items():
        theirs = merits[other]
        leads = [merit - theirs[slot] for slot, merit in own if theirs[slot]]
        if leads and other != player.pk:
            won, drawn = sum(lead > 0 for lead in leads), leads.count(0)
            record = {"won": won, "drawn": drawn, "lost": len(leads) - won - drawn}
            records.append((len(leads), {"username": username, **record}))
    return [record for _, record in sorted(records, key=lambda pair: -pair[0])]


def _merits(
    league: League, players: Collection[int], first: date, last: date
) -> dict[int, list[int]]:
    """For each day and variant, a number that is higher for a better result, or 0 for none."""
    variants = scoring.counted_variants(league)
    boards = scoring.counted_boards(variants).filter(date__range=(first, last))
    slots, still_open = {}, []
    for board in boards.only("date", "variant", "final_at"):
        slots[board.pk] = (board.date - first).days * len(variants) + variants.index(board.variant)
        if not board.is_closed:
            still_open.append(board.pk)
    entries = Entry.objects.filter(board__in=slots, player__in=players, reached__isnull=False)
    # A game still in play on an open board has not had its result.
    settled = entries.exclude(board__in=still_open, state=Entry.State.PLAYING)
    effort = "elapsed_ms" if league.scoring == League.Scoring.TIME else "moves"
    rows = settled.exclude(state=Entry.State.DISQUALIFIED).values_list(
        "player_id", "board_id", scoring.earned(league), REACHED, effort
    )
    found = {player: [0] * ((last - first).days + 1) * len(variants) for player in players}
    for player, board_id, points, reached, spent in rows:
        merit = scores.pack(points, reached + 1, spent if reached == WON else 0)
        found[player][slots[board_id]] = merit
    return found
