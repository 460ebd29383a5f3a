"""A player's record. Games from a typed-in position count for nothing."""

from dataclasses import dataclass, field
from datetime import datetime
from statistics import median

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import Player
from games.models import SKILL_FROM_MOVES, Deal, Game
from games.rules import VARIANTS

CHARTED_WINS = 60
COMPARED_TIMES = 20
UNASSISTED_WIN = Q(status=Game.Status.WON, assisted=False)


@dataclass(frozen=True)
class Win:
    finished_at: datetime | None
    elapsed_ms: int


@dataclass(frozen=True)
class Skill:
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
    recent_skills: list[Skill] = field(default_factory=list)

    @property
    def best_ms(self) -> int | None:
        return min((win.elapsed_ms for win in self.wins), default=None)

    @property
    def median_ms(self) -> int | None:
        return round(median(win.elapsed_ms for win in self.wins)) if self.wins else None

    @property
    def recent_wins(self) -> list[Win]:
        return self.wins[-CHARTED_WINS:]


def records(player: Player) -> list[Record]:
    games = player.games.exclude(deal__source=Deal.Source.CUSTOM)
    totals = games.values("variant").annotate(
        played=Count("pk"),
        offline=Count("pk", filter=Q(deal__source=Deal.Source.OFFLINE)),
        won=Count("pk", filter=UNASSISTED_WIN),
        assisted_wins=Count("pk", filter=Q(status=Game.Status.WON, assisted=True)),
    )
    by_variant = {variant: Record(variant) for variant in VARIANTS}
    by_variant |= {row["variant"]: Record(**row) for row in totals}
    is_repeat = Exists(_same_players_games().filter(started_at__lt=OuterRef("started_at")))
    # Whoever set a game's limits has judged its time, and may have approved a very fast one.
    is_believed = Q(limited_until__isnull=False) | _is_possible()
    wins = games.filter(UNASSISTED_WIN, is_believed, ~is_repeat, time_counts=True)
    times = wins.order_by("finished_at").values_list("variant", "finished_at", "clock_ms")
    for variant, finished_at, clock_ms in times:
        by_variant[variant].wins.append(Win(finished_at, clock_ms))
    scored = games.filter(~is_repeat, skill__isnull=False, moves__gte=SKILL_FROM_MOVES)
    age = Window(RowNumber(), partition_by="variant", order_by="-finished_at")
    latest = scored.annotate(age=age).filter(age__lte=CHARTED_WINS).order_by("finished_at")
    for variant, finished_at, skill in latest.values_list("variant", "finished_at", "skill"):
        by_variant[variant].recent_skills.append(Skill(finished_at, skill))
    return list(by_variant.values())


def best_times(deal: Deal, viewer: Player | None, *, after_help: bool = False) -> list[Game]:
    """The quickest players' best unassisted wins on a deal, and the viewer's own.

    Wins by a player whom the solver had shown something of the deal in another game, by a hint or
    a review, are a list of their own: `after_help`. Games with limits are left out, since whoever
    set those, such as a daily board, ranks them.
    """
    hinted = Q(assisted=True, started_at__lt=OuterRef("finished_at"))
    reviewed = Q(review__opened_at__lt=OuterRef("finished_at"))
    had_help = Exists(_same_players_games().filter(hinted | reviewed))
    wins = deal.games.filter(UNASSISTED_WIN, _is_possible(), limited_until=None)
    wins = wins.filter(had_help if after_help else ~had_help)
    public = wins.filter(player__listed=True).exclude(player__user__is_active=False)
    games = _best_of_each_player(public)
    if viewer and all(game.player_id != viewer.pk for game in games):
        games += _best_of_each_player(wins.filter(player=viewer))
    return sorted(games, key=lambda game: (game.clock_ms, game.moves))


def _is_possible() -> Q:
    return Q(clock_ms__gte=F("moves") * settings.YUKON_MIN_MS_PER_MOVE)


def _same_players_games() -> QuerySet[Game]:
    """For a subquery: the games that the outer game's player has on its deal."""
    return Game.objects.filter(player=OuterRef("player"), deal=OuterRef("deal"))


def _best_of_each_player(wins: QuerySet[Game]) -> list[Game]:
    order = ["clock_ms", "moves", "finished_at"]
    ranked = wins.annotate(place=Window(RowNumber(), partition_by="player_id", order_by=order))
    best = ranked.filter(place=1).select_related("player__user").defer("steps")
    return list(best.order_by(*order)[:COMPARED_TIMES])
