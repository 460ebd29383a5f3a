"""How far a game has got, worked out from its face-up cards alone."""

from itertools import pairwise

from games.rules.position import Position

WON = 100


def how_far(start: Position, position: Position) -> int:
    """0 at the deal, and 100 at a win and only then. No move lowers it, though an undo may."""
    if position.is_won:
        return WON
    to_place = _out_of_place(start)
    placed = to_place - _out_of_place(position)
    return min(WON * placed // to_place, WON - 1) if to_place else 0


def _out_of_place(position: Position) -> int:
    """How many cards are neither home nor face up where they fit."""
    variant = position.variant
    count = 0
    for pile, face_down in zip(position.piles, position.face_down, strict=True):
        if pile:
            count += face_down + (face_down > 0 or not variant.fills_empty_pile(pile[0]))
            pairs = pairwise(pile[face_down:])
            count += sum(card not in variant.children[parent] for parent, card in pairs)
    return count
