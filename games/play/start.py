"""Starts a game."""

from dataclasses import asdict, dataclass
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.players import lock_player
from config.base.errors import ApiError
from games.deals import pool
from games.deals.store import new_deal, shared_deal, shuffle
from games.models import Deal, Game, Verdict
from games.play.actions import mark_impasse
from games.rules import VARIANTS, NotationError, Position, how_far, parse_position


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Each is a field of the game. The defaults make an ordinary game."""

    may_pause: bool = True
    may_resign: bool = True
    may_get_help: bool = True
    limited_until: datetime | None = None
    max_breaks: int = 0
    watched: bool = False


ORDINARY = Terms()


def start_game(
    player: Player,
    deal: Deal,
    *,
    board_date: date | None = None,
    terms: Terms = ORDINARY,
    at: datetime | None = None,
) -> Game:
    """Start a game, and its clock, on a saved deal. Hold the player's lock for this.

    `at` is an earlier start that the player shares with others.
    """
    game = Game(
        player=player,
        deal=deal,
        variant=deal.variant,
        position=deal.position,
        board_date=board_date,
        winnable=deal.verdict == Verdict.WINNABLE,
        **asdict(terms),
    )
    position = deal.start
    mark_impasse(game, position)
    game.started_at = game.acted_at = at or timezone.now()
    # A player's own position may have nothing left to play.
    if position.is_won:
        game.status, game.finished_at = Game.Status.WON, game.started_at
        game.how_far = game.furthest = how_far(position, position)
    else:
        game.running_since = game.started_at
    game.save(force_insert=True)
    return game


def start_shuffle(player: Player, variant: str) -> Game:
    return _start_new_deal(player, shuffle(variant), Deal.Source.SHUFFLE)


def start_winnable(player: Player, variant: str, grade: str = "", fair: bool = False) -> Game:
    deal = pool.take_fair(variant, grade, player.pk) if fair else pool.take(variant, grade)
    with transaction.atomic():
        lock_player(player.pk)
        return start_game(player, deal)


@transaction.atomic
def start_shared(player: Player, variant: str, code: str) -> Game:
    lock_player(player.pk)
    # Locked, so that the deal cannot become a board between this check and the first look.
    deal = shared_deal(code, Deal.objects.select_for_update(no_key=True))
    if deal.variant != variant:
        raise ApiError("wrong_variant", f"This code is for a {deal.variant} deal, not {variant}.")
    if deal.pooled:
        Deal.objects.filter(pk=deal.pk).update(pooled=False)
    return start_game(player, deal)


def start_custom(player: Player, variant: str, text: str) -> Game:
    try:
        position = parse_position(VARIANTS[variant], text)
    except NotationError as error:
        raise ApiError("invalid_position", str(error)) from None
    return _start_new_deal(player, position, Deal.Source.CUSTOM)


@transaction.atomic
def _start_new_deal(player: Player, position: Position, source: Deal.Source) -> Game:
    lock_player(player.pk)
    deal = new_deal(position, source)
    deal.save()
    return start_game(player, deal)
