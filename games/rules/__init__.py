"""The rules of every variant. Plain Python: no Django, no solver.

The examples in this package take the names below as imported.
"""

from games.rules.cards import DECK, Card
from games.rules.moves import FOUNDATION, IllegalMoveError, Move, legal_moves, makes_progress, play
from games.rules.notation import (
    NotationError,
    check_position,
    parse_move,
    parse_position,
    player_view,
)
from games.rules.position import Position, deal_out, how_far
from games.rules.variants import VARIANTS, Variant

__all__ = [
    "DECK",
    "FOUNDATION",
    "VARIANTS",
    "Card",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Variant",
    "check_position",
    "deal_out",
    "how_far",
    "legal_moves",
    "makes_progress",
    "parse_move",
    "parse_position",
    "play",
    "player_view",
]
