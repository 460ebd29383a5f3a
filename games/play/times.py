"""The one rule for which wins set a time, in a player's record or on a shared deal."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, TextChoices, Value, When

from accounts.models import Player
from games.models import Deal, Game, Mode, Sighting

RANKED_ELSEWHERE = (Mode.DAILY, Mode.RACE)


class NoTime(TextChoices):
    """Why a game sets no time."""

    ASSISTED = "assisted"
    REPEAT = "repeat"
    LATE = "late"
    SEEN = "seen"
    OFFLINE = "offline"
    DOUBTED = "doubted"


# The player may have known the hidden cards, so the game shows no skill either.
KNEW_THE_DEAL = (NoTime.REPEAT, NoTime.LATE, NoTime.SEEN)
NO_TIME_HELP = (
    "Why a win sets no time: it was `assisted`; a `repeat` of the deal; `late`, after the deal's "
    "board had closed; `seen` by the player as staff or in a replay; played `offline`; or "
    "`doubted`, as impossibly fast, held or disqualified. Null for any other game."
)


class Finished(NamedTuple):
    pk: UUID
    player_id: int
    variant: str
    mode: str
    status: str
    finished_at: datetime
    clock_ms: int
    moves: int
    skill: int | None
    no_time: str | None


def finished_games(games: QuerySet[Game]) -> list[Finished]:
    """Those that are over, in the order they ended. Give all of a player's games of a deal."""
    rows = games.annotate(no_time=_own_reason()).order_by("started_at", "pk")
    # Grouped here, since asking the database whether each game is a repeat can take time in the
    # square of their number.
    by_deal = defaultdict(list)
    for deal, started_at, *fields in rows.values_list("deal_id", "started_at", *Finished._fields):
        game = Finished(*fields)
        by_deal[game.player_id, deal].append((started_at, game))
    finished = []
    for tries in by_deal.values():
        for number, (_, game) in enumerate(tries):
            if game.status == Game.Status.PLAYING:
                continue
            # A second game begun meanwhile shows the cards too, while the first may be paused.
            is_repeat = number > 0 or (len(tries) > 1 and tries[1][0] < game.finished_at)
            marks_repeat = is_repeat and game.no_time != NoTime.ASSISTED
            finished.append(game._replace(no_time=NoTime.REPEAT) if marks_repeat else game)
    # Of two that ended together, the one begun later comes first.
    finished.reverse()
    return sorted(finished, key=lambda game: game.finished_at)


def with_no_time(games: list[Game]) -> list[Game]:
    """Give each of one player's games a `no_time`, which only a win can have."""
    wins = [game for game in games if game.status == Game.Status.WON]
    tries = Game.objects.filter(
        player__in={win.player_id for win in wins}, deal__in={win.deal_id for win in wins}
    )
    reasons = {game.pk: game.no_time for game in finished_games(tries)}
    for game in games:
        vars(game)["no_time"] = reasons.get(game.pk) if game in wins else None
    return games


def _own_reason() -> Case:
    """The reasons that need no other game."""
    # Anyone can watch a closed board's solution, and that is not recorded.
    is_late = Q(deal__scheduled=True, acted_at__gte=F("deal__secret_until"))
    sightings = Sighting.objects.filter(
        deal=OuterRef("deal"), player=OuterRef("player"), at__lt=OuterRef("finished_at")
    )
    # Boards and races check times themselves, and staff may have approved a very fast one.
    least_ms = (F("moves") - F("safe_moves")) * settings.YUKON_MIN_MS_PER_MOVE
    is_impossible = Q(clock_ms__lt=least_ms) & ~Q(mode__in=RANKED_ELSEWHERE)
    return Case(
        When(assisted=True, then=Value(NoTime.ASSISTED.value)),
        When(is_late, then=Value(NoTime.LATE.value)),
        When(Exists(sightings), then=Value(NoTime.SEEN.value)),
        When(mode=Mode.OFFLINE, then=Value(NoTime.OFFLINE.value)),
        When(is_impossible | Q(time_counts=False), then=Value(NoTime.DOUBTED.value)),
    )


def why_no_time_now(deal: Deal, player: Player | None) -> NoTime | None:
    """Why a game that this player begins now, on a deal that is no secret, would set no time."""
    if deal.scheduled:
        return NoTime.LATE
    if player and deal.games.filter(player=player).exists():
        return NoTime.REPEAT
    return NoTime.SEEN if player and deal.sightings.filter(player=player).exists() else None
