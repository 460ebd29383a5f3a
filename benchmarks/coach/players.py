"""Fresh winnable deals, and three programs that play them without peeking or undoing."""

import random
from collections.abc import Callable, Iterator

from games import engine
from games.help.hints import most_promising_move
from games.models import Verdict
from games.rules import DECK, VARIANTS, Move, Position, deal_out, legal_moves, makes_progress, play
from games.rules.moves import way_forward

HIDING_VARIANTS = [name for name, variant in VARIANTS.items() if variant.hides_cards]

Player = Callable[[Position, random.Random], list[Move]]


def winnable_deals(variant: str, count: int, dice: random.Random) -> Iterator[Position]:
    while count:
        deal = deal_out(VARIANTS[variant], dice.sample(DECK, len(DECK)))
        if engine.solve(deal, 1).verdict == Verdict.WINNABLE:
            count -= 1
            yield deal


def careful(deal: Position, dice: random.Random) -> list[Move]:
    return list(engine.play_carefully(deal, seed=dice.getrandbits(32) + 1, seconds=60).line)


def plain(deal: Position, dice: random.Random) -> list[Move]:
    """Digs in the deepest pile first."""
    return _play_out(deal, most_promising_move)


def aimless(deal: Position, dice: random.Random) -> list[Move]:
    """Makes any move that is progress."""

    def choose(position: Position) -> Move | None:
        moves = [move for move in legal_moves(position) if makes_progress(position, move)]
        return dice.choice(moves) if moves else None

    return _play_out(deal, choose)


def _play_out(position: Position, choose: Callable[[Position], Move | None]) -> list[Move]:
    moves = []
    while isinstance(way := way_forward(position), Move):
        moves.append(choose(position) or way)
        position = play(position, moves[-1])
    return moves


PLAYERS: dict[str, Player] = {"careful": careful, "plain": plain, "aimless": aimless}
