"""A player's record, the best times on a deal, and how players fare at each grade."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Player
from games.models import SKILL_FROM_MOVES, Deal, Game, Mode
from games.play.times import KNEW_THE_DEAL, RANKED_ELSEWHERE, Finished, finished_games
from games.rules import VARIANTS

CHARTED_WINS = 60
COMPARED_TIMES = 20
BEST_FIRST = attrgetter("clock_ms", "moves", "finished_at")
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
    """The player's record in each variant."""
    games = player.games.exclude(mode=Mode.CUSTOM)
    totals = games.values("variant").annotate(
        played=Count("pk"),
        offline=Count("pk", filter=Q(mode=Mode.OFFLINE)),
        won=Count("pk", filter=UNASSISTED_WIN),
        assisted_wins=Count("pk", filter=Q(status=Game.Status.WON, assisted=True)),
    )
    by_variant = {variant: Record(variant) for variant in VARIANTS}
    by_variant |= {row["variant"]: Record(**row) for row in totals}
    for game in finished_games(games):
        record = by_variant[game.variant]
        if game.status == Game.Status.WON and not game.no_time:
            record.wins.append(Win(game.finished_at, game.clock_ms))
        is_scored = game.skill is not None and game.moves >= SKILL_FROM_MOVES
        if is_scored and game.no_time not in KNEW_THE_DEAL:
            record.skills.append(Skill(game.finished_at, game.skill))
    return list(by_variant.values())


def best_times(deal: Deal, viewer: Player | None) -> tuple[list[Finished], list[Finished]]:
    """The quickest public players' wins on a deal, and the viewer's own.

    The first list has those that set a time, and the second each player's best that set none.
    Daily games and races have their own rankings.
    """
    shown = Q(player__listed=True) & ~Q(player__user__is_active=False)
    games = deal.games.filter(shown | Q(player=viewer) if viewer else shown)
    timed: dict[int, Finished] = {}
    untimed: dict[int, Finished] = {}
    for game in sorted(finished_games(games), key=BEST_FIRST):
        best = untimed if game.no_time else timed
        has_room = len(best) < COMPARED_TIMES or (viewer and game.player_id == viewer.pk)
        if has_room and game.status == Game.Status.WON and game.mode not in RANKED_ELSEWHERE:
            best.setdefault(game.player_id, game)
    return list(timed.values()), list(untimed.values())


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
