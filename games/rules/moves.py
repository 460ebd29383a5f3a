from collections.abc import Iterator
from typing import NamedTuple

from games.rules.cards import Card, previous_in_suit
from games.rules.errors import IllegalMoveError
from games.rules.position import PILE_COUNT, Position

FOUNDATION = PILE_COUNT


class Move(NamedTuple):
    """A face-up card, with every card on it, and where it goes. In text, piles count from 1.

    >>> str(Move("9S", 5)), str(Move("AH", FOUNDATION))
    ('9S-6', 'AH-F')
    """

    card: Card
    target: int
    """A pile from 0 to 6, or FOUNDATION."""

    def __str__(self) -> str:
        return f"{self.card}-{'F' if self.target == FOUNDATION else self.target + 1}"


def legal_moves(position: Position) -> Iterator[Move]:
    """Every move that `play` accepts.

    >>> position = parse_position(VARIANTS["hard"], "KS / KH / QH / - / - / - / -")
    >>> [str(move) for move in legal_moves(position)]
    ['KS-F', 'QH-1', 'QH-F']
    """
    variant = position.variant
    places = position.face_up_places()
    for target, pile in enumerate(position.piles):
        if not pile:
            for card, (_, height) in places.items():
                if height and variant.fills_empty_pile(card):
                    yield Move(card, target)
            continue
        if can_go_home(position, pile[-1]):
            yield Move(pile[-1], FOUNDATION)
        for card in variant.children[pile[-1]]:
            if card in places and places[card][0] != target:
                yield Move(card, target)


def can_go_home(position: Position, top_card: Card) -> bool:
    """Whether a card with nothing on it is the next for its foundation."""
    return position.variant.has_foundations and not position.holds(previous_in_suit(top_card))


def locate(position: Position, card: Card) -> tuple[int, int]:
    """The pile and height of a face-up card, both from 0. Raises IllegalMoveError otherwise."""
    for index, pile in enumerate(position.piles):
        if card in pile and (height := pile.index(card)) >= position.face_down[index]:
            return index, height
    # One message for every hiding place, so that a refusal gives nothing away.
    raise IllegalMoveError("That card is not face up in any pile.")


def play(position: Position, move: Move) -> Position:
    """The position after a move, with an uncovered card turned up.

    >>> position = parse_position(VARIANTS["hard"], "KS | QH / KH / KC / - / - / - / -")
    >>> print(play(position, parse_move("QH-3")))
    KS / KH / KC QH / - / - / - / -
    >>> play(position, parse_move("QH-2"))
    Traceback (most recent call last):
    games.rules.errors.IllegalMoveError: QH does not build on KH.
    """
    source, height = locate(position, move.card)
    if objection := _objection(position, move, source, height):
        raise IllegalMoveError(objection)
    pile = position.piles[source]
    changed = {source: pile[:height]}
    if move.target != FOUNDATION:
        changed[move.target] = position.piles[move.target] + pile[height:]
    face_down = list(position.face_down)
    if height and face_down[source] == height:
        face_down[source] -= 1
    return position.with_piles(changed, tuple(face_down))


def _objection(position: Position, move: Move, source: int, height: int) -> str | None:
    card, variant = move.card, position.variant
    if move.target == FOUNDATION:
        if not variant.has_foundations:
            return f"{variant.title} has no foundations."
        if position.piles[source][-1] != card:
            return f"{card} has cards on it, so it cannot go to a foundation."
        return None if can_go_home(position, card) else f"{card} is not next on its foundation."
    if move.target == source:
        return f"{card} is already in pile {source + 1}."
    if target := position.piles[move.target]:
        builds = variant.builds_on(card, target[-1])
        return None if builds else f"{card} does not build on {target[-1]}."
    if not variant.fills_empty_pile(card):
        return "Only a King may move to an empty pile."
    return None if height else "Carrying a whole pile to an empty pile is not a move."


def makes_progress(position: Position, move: Move) -> bool:
    """Whether no move could take this legal move back.

    >>> position = parse_position(VARIANTS["hard"], "KS QH / KC / KH / - / - / - / -")
    >>> makes_progress(position, parse_move("QH-2"))
    False
    >>> makes_progress(position, parse_move("QH-F"))
    True
    """
    if move.target == FOUNDATION:
        return True
    source, height = locate(position, move.card)
    if height == 0:
        return not position.variant.fills_empty_pile(move.card)
    if height == position.face_down[source]:
        return True
    return not position.variant.builds_on(move.card, position.piles[source][height - 1])
