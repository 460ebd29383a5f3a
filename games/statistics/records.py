"""A player's record, the best times on a deal, and how players fare at each grade."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from operator import attrgetter
from statistics import median
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import SKILL_FROM_MOVES, Deal, Game, Mode
from games.rules import VARIANTS

CHARTED_WINS = 60
COMPARED_TIMES = 20
BEST_FIRST = ("clock_ms", "moves", "finished_at")
RANKED_ELSEWHERE = (Mode.DAILY, Mode.RACE)
UNASSISTED_WIN = Q(status=Game.Status.WON, assisted=False)

# `grade_records` reads only the newest games, so that it stays quick on a busy site.
MOST_GAMES = 20_000
# An unfinished game counts as given up once it has been left for this long.
LEFT_AFTER = timedelta(hours=1)


class Win(NamedTuple):
    finished_at: datetime | None
    elapsed_ms: int


class Skill(NamedTuple):
    finished_at: datetime | None
    skill: int | None


@dataclass
class Record:
    variant: str
    played: int = 0
    won: int = 0
    assisted_wins: int = 0
    offline: int = 0
    wins: list[Win] = field(default_factory=list)
    """Those of the unassisted wins whose times count, oldest first."""
    skills: list[Skill] = field(default_factory=list)

    @property
    def best_ms(self) -> int | None:
        return min((win.elapsed_ms for win in self.wins), default=None)

    @property
    def median_ms(self) -> int | None:
        return round(median(win.elapsed_ms for win in self.wins)) if self.wins else None

    @property
    def recent_wins(self) -> list[Win]:
        return self.wins[-CHARTED_WINS:]

    @property
    def recent_skills(self) -> list[Skill]:
        return self.skills[-CHARTED_WINS:]


def player_records(player: Player) -> list[Record]:
    """The player's record in each variant. Only the first game on a deal gives a time or skill."""
    games = player.games.exclude(mode=Mode.CUSTOM)
    totals = games.values("variant").annotate(
        played=Count("pk"),
        offline=Count("pk", filter=Q(mode=Mode.OFFLINE)),
        won=Count("pk", filter=UNASSISTED_WIN),
        assisted_wins=Count("pk", filter=Q(status=Game.Status.WON, assisted=True)),
    )
    by_variant = {variant: Record(variant) for variant in VARIANTS}
    by_variant |= {row["variant"]: Record(**row) for row in totals}
    # Boards and races check times themselves, and staff may have approved a very fast one.
    is_accepted = Q(mode__in=RANKED_ELSEWHERE) | _is_possible()
    rows = games.annotate(is_timed_win=UNASSISTED_WIN & is_accepted & Q(time_counts=True))
    columns = ("deal_id", "variant", "finished_at", "clock_ms", "moves", "skill", "is_timed_win")
    # One pass, newest first, so that each deal keeps its first game. Asking the database whether
    # each game is a repeat can take time in the square of their number.
    newest_first = rows.order_by("-started_at").values_list(*columns, named=True)
    first_tries = {game.deal_id: game for game in newest_first}.values()
    finished = (game for game in first_tries if game.finished_at)
    for game in sorted(finished, key=attrgetter("finished_at")):
        record = by_variant[game.variant]
        if game.is_timed_win:
            record.wins.append(Win(game.finished_at, game.clock_ms))
        if game.skill is not None and game.moves >= SKILL_FROM_MOVES:
            record.skills.append(Skill(game.finished_at, game.skill))
    return list(by_variant.values())


def best_times(deal: Deal, viewer: Player | None) -> tuple[list[Game], list[Game]]:
    """The quickest players' best unassisted wins on a deal, and the viewer's own.

    The second list is of wins by a player whom the solver had shown something of the deal in
    another game, by a hint or a review. Daily games and races have their own rankings.
    """
    wins = deal.games.filter(UNASSISTED_WIN, _is_possible()).exclude(mode__in=RANKED_ELSEWHERE)
    helped_at = _first_help(deal.games.filter(player__in=wins.values("player")))
    public = wins.filter(player__listed=True).exclude(player__user__is_active=False)
    own = _best_of_each_player(wins.filter(player=viewer), helped_at) if viewer else ({}, {})
    alone, after_help = (
        _in_order(mine | best)
        for mine, best in zip(own, _best_of_each_player(public, helped_at), strict=True)
    )
    return alone, after_help


def _is_possible() -> Q:
    return Q(clock_ms__gte=F("moves") * settings.YUKON_MIN_MS_PER_MOVE)


def _first_help(games: QuerySet[Game]) -> dict[int, datetime]:
    """When each player first began an assisted game or opened a review, if they ever did."""
    rows = games.values_list("player_id").annotate(
        hinted=Min("started_at", filter=Q(assisted=True)), reviewed=Min("review__opened_at")
    )
    return {player: min(filter(None, times)) for player, *times in rows if any(times)}


def _best_of_each_player(
    wins: QuerySet[Game], helped_at: dict[int, datetime]
) -> tuple[dict[int, UUID], dict[int, UUID]]:
    """Each of the quickest players' best game: before any help, and after it."""
    alone: dict[int, UUID] = {}
    after_help: dict[int, UUID] = {}
    rows = wins.order_by(*BEST_FIRST).values_list("pk", "player_id", "finished_at")
    for game, player, finished_at in rows:
        had_help = finished_at and helped_at.get(player, finished_at) < finished_at
        best = after_help if had_help else alone
        if len(best) < COMPARED_TIMES:
            best.setdefault(player, game)
    return alone, after_help


def _in_order(best: dict[int, UUID]) -> list[Game]:
    games = Game.objects.filter(pk__in=best.values()).select_related("player__user")
    return list(games.defer("steps").order_by(*BEST_FIRST))


@dataclass
class GradeRecord:
    played: int = 0
    won: int = 0
    times_ms: list[int] = field(default_factory=list)

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times_ms)) if self.times_ms else None


def grade_records() -> dict[tuple[str, str, bool], GradeRecord]:
    """By variant, grade and fairness: each player's first game on a deal, if they made a move.

    A win counts if it was unassisted, and its time unless it was held or disqualified.
    """
    in_play = Q(status=Game.Status.PLAYING, acted_at__gt=timezone.now() - LEFT_AFTER)
    games = Game.objects.filter(~in_play, winnable=True, moves__gt=0).exclude(deal__grade="")
    rows = games.order_by("-started_at").values(
        *("player_id", "deal_id", "variant", "deal__grade", "deal__fair"),
        *("status", "assisted", "time_counts", "clock_ms"),
    )
    # Newest first, so the one that stays under each key is the earliest.
    firsts = {(row["player_id"], row["deal_id"]): row for row in rows[:MOST_GAMES]}
    records: dict[tuple[str, str, bool], GradeRecord] = defaultdict(GradeRecord)
    for row in firsts.values():
        record = records[row["variant"], row["deal__grade"], row["deal__fair"]]
        record.played += 1
        if row["status"] == Game.Status.WON and not row["assisted"]:
            record.won += 1
            if row["time_counts"]:
                record.times_ms.append(row["clock_ms"])
    return records
