"""Starts a game."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from accounts.players import lock_player
from config.base.errors import ApiError
from games.deals import pool
from games.deals.store import new_deal, shared_deal, shuffle
from games.models import Deal, Game, Mode, Verdict, game_name, in_words
from games.play.actions import mark_stuck_or_circling
from games.rules import VARIANTS, NotationError, Position, how_far, parse_position

MODE_OF_SOURCE: dict[str, Mode] = {
    Deal.Source.CUSTOM: Mode.CUSTOM,
    Deal.Source.OFFLINE: Mode.OFFLINE,
}


def start_game(player: Player, deal: Deal, *, at: datetime | None = None, **fields: Any) -> Game:
    """Start a game on a saved deal, with its clock running from `at` or now.

    Hold the player's lock. `fields` are the game's own, such as `mode` and `limited_until`.
    """
    fields.setdefault("mode", MODE_OF_SOURCE.get(deal.source, Mode.SHUFFLE))
    game = Game(
        player=player,
        deal=deal,
        variant=deal.variant,
        position=deal.position,
        winnable=deal.verdict == Verdict.WINNABLE,
        **fields,
    )
    position = deal.start
    mark_stuck_or_circling(game, position)
    game.started_at = game.acted_at = at or timezone.now()
    # A typed-in position may have nothing left to play.
    if position.is_won:
        game.status, game.finished_at = Game.Status.WON, game.started_at
        game.how_far = game.furthest = how_far(position, position)
    else:
        game.running_since = game.started_at
    game.save(force_insert=True)
    return game


def start_shuffle(player: Player, variant: str) -> Game:
    return _start_new_deal(player, shuffle(variant), Deal.Source.SHUFFLE)


def start_winnable(player: Player, variant: str, grade: str, fair: bool, address: str) -> Game:
    deal = pool.take_fair(variant, grade, player, address) if fair else pool.take(variant, grade)
    with transaction.atomic():
        lock_player(player.pk)
        return start_game(player, deal)


@transaction.atomic
def start_shared(player: Player, variant: str, code: str) -> Game:
    lock_player(player.pk)
    # Locked, so that the deal cannot become a board between this check and the first look.
    deal = shared_deal(code, Deal.objects.select_for_update(no_key=True))
    if deal.variant != variant:
        raise ApiError(
            "wrong_variant",
            gettext("This code is for a deal of %(game)s, not of %(other_game)s.")
            % {"game": game_name(deal.variant), "other_game": game_name(variant)},
        )
    if deal.pooled:
        Deal.objects.filter(pk=deal.pk).update(pooled=False)
    return start_game(player, deal)


def start_custom(player: Player, variant: str, text: str) -> Game:
    try:
        position = parse_position(VARIANTS[variant], text)
    except NotationError as error:
        raise ApiError("invalid_position", in_words(error)) from None
    return _start_new_deal(player, position, Deal.Source.CUSTOM)


@transaction.atomic
def _start_new_deal(player: Player, position: Position, source: Deal.Source) -> Game:
    lock_player(player.pk)
    deal = new_deal(position, source)
    deal.save()
    return start_game(player, deal)
