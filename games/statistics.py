"""A player's record. Games from a typed-in position count for nothing."""

from dataclasses import dataclass, field
from datetime import datetime
from statistics import median

from django.db.models import Count, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import Player
from games.models import Deal, Game
from games.rules import VARIANTS

CHARTED_WINS = 60
COMPARED_TIMES = 20
UNASSISTED_WIN = Q(status=Game.Status.WON, assisted=False)


@dataclass(frozen=True)
class Win:
    finished_at: datetime | None
    elapsed_ms: int


@dataclass
class Record:
    variant: str
    played: int = 0
    assisted_wins: int = 0
    wins: list[Win] = field(default_factory=list)

    @property
    def won(self) -> int:
        return len(self.wins)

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
    by_variant = {variant: Record(variant) for variant in VARIANTS}
    totals = games.values_list("variant").annotate(
        played=Count("pk"), helped=Count("pk", filter=Q(status=Game.Status.WON, assisted=True))
    )
    for variant, played, helped in totals:
        by_variant[variant].played, by_variant[variant].assisted_wins = played, helped
    wins = games.filter(UNASSISTED_WIN).order_by("finished_at")
    for variant, finished_at, clock_ms in wins.values_list("variant", "finished_at", "clock_ms"):
        by_variant[variant].wins.append(Win(finished_at, clock_ms))
    return list(by_variant.values())


def best_times(deal: Deal, viewer: Player | None) -> list[Game]:
    """The quickest players' best unassisted wins on a deal, and the viewer's own.

    Daily games are left out: their board's leaderboard decides which of them count.
    """
    wins = deal.games.filter(UNASSISTED_WIN, board_date=None)
    public = wins.filter(player__listed=True).exclude(player__user__is_active=False)
    games = _best_of_each_player(public)
    if viewer and all(game.player_id != viewer.pk for game in games):
        games += _best_of_each_player(wins.filter(player=viewer))
    return sorted(games, key=lambda game: (game.clock_ms, game.moves))


def _best_of_each_player(wins: QuerySet[Game]) -> list[Game]:
    order = ["clock_ms", "moves", "finished_at"]
    ranked = wins.annotate(place=Window(RowNumber(), partition_by="player_id", order_by=order))
    best = ranked.filter(place=1).select_related("player__user").defer("steps")
    return list(best.order_by(*order)[:COMPARED_TIMES])
