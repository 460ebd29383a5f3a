"""Which moves are legal, what they do, and whether any is left that helps."""

from collections import deque
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from games.rules.cards import Card, previous_in_suit
from games.rules.position import PILE_COUNT, Position


class RuleError(ValueError):
    """Keeps its sentence apart from what fills the places, so that the API can translate it."""

    def __init__(self, sentence: str, **places: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.places = places

    def __str__(self) -> str:
        return self.sentence % self.places


class IllegalMoveError(RuleError):
    """A readable move or action that the rules do not allow here."""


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


def is_safe_home(position: Position, move: Move) -> bool:
    """Whether this legal move sends home a card on which nothing still in play could build.

    >>> position = parse_position(VARIANTS["hard"], "KS QS / KH / - / - / - / - / -")
    >>> is_safe_home(position, parse_move("QS-F")), is_safe_home(position, parse_move("KH-F"))
    (True, False)
    """
    children = position.variant.children[move.card]
    return move.target == FOUNDATION and not any(map(position.holds, children))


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
    games.rules.moves.IllegalMoveError: QH does not build on KH.
    """
    source, height = locate(position, move.card)
    _check(position, move, source, height)
    pile = position.piles[source]
    changed = {source: pile[:height]}
    if move.target != FOUNDATION:
        changed[move.target] = position.piles[move.target] + pile[height:]
    face_down = list(position.face_down)
    if height and face_down[source] == height:
        face_down[source] -= 1
    return position.with_piles(changed, tuple(face_down))


def _check(position: Position, move: Move, source: int, height: int) -> None:
    card, variant = move.card, position.variant
    if move.target == FOUNDATION:
        if not variant.has_foundations:
            raise IllegalMoveError("This game has no foundations.")
        if position.piles[source][-1] != card:
            raise IllegalMoveError(
                "%(card)s has cards on it, so it cannot go to a foundation.", card=card
            )
        if not can_go_home(position, card):
            raise IllegalMoveError("%(card)s is not next on its foundation.", card=card)
    elif move.target == source:
        raise IllegalMoveError("%(card)s is already in pile %(pile)s.", card=card, pile=source + 1)
    elif target := position.piles[move.target]:
        if not variant.builds_on(card, target[-1]):
            raise IllegalMoveError(
                "%(card)s does not build on %(under)s.", card=card, under=target[-1]
            )
    elif not variant.fills_empty_pile(card):
        raise IllegalMoveError("Only a King may move to an empty pile.")
    elif not height:
        raise IllegalMoveError("Carrying a whole pile to an empty pile is not a move.")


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


# Positions to try before giving up. An action waits for this search, so it stays small.
CIRCLING_CAP = 400


class Impasse(Enum):
    """No move is legal (stuck), or none leads to progress (circling)."""

    STUCK = "stuck"
    CIRCLING = "circling"


def way_forward(position: Position, cap: int = CIRCLING_CAP) -> Move | Impasse | None:
    """The first move of a shortest way to progress or a win, or the impasse that there is.

    None if the game is won, or the search passed its cap.

    >>> position = parse_position(VARIANTS["hard"], "QS | KS / - / - / - / - / - / -")
    >>> print(way_forward(position))
    KS-2
    """
    if position.is_won:
        return None
    queue: deque[tuple[Position, Move | None]] = deque([(position, None)])
    seen = {_arrangement(position)}
    while queue:
        current, first = queue.popleft()
        moves = list(legal_moves(current))
        if not moves and first is None:
            return Impasse.STUCK
        for move in moves:
            if makes_progress(current, move):
                return first or move
        for move in moves:
            after = play(current, move)
            if after.is_won:
                return first or move
            if (arrangement := _arrangement(after)) not in seen:
                seen.add(arrangement)
                queue.append((after, first or move))
        if len(seen) > cap:
            return None
    return Impasse.CIRCLING


def _arrangement(position: Position) -> frozenset[tuple[str, ...]]:
    """Which column a pile stands in makes no difference to what can happen."""
    return frozenset(position.piles)


def finishing_moves(position: Position) -> list[Move]:
    """The moves of auto complete, or none if sending cards home is not enough to win.

    >>> position = parse_position(VARIANTS["hard"], "KS QH / KH QS / - / - / - / - / -")
    >>> [str(move) for move in finishing_moves(position)]
    ['QH-F', 'QS-F', 'KS-F', 'KH-F']
    """
    if any(position.face_down):
        return []
    moves = []
    while not position.is_won:
        tops = (pile[-1] for pile in position.piles if pile)
        card = next((top for top in tops if can_go_home(position, top)), None)
        if card is None:
            return []
        moves.append(Move(card, FOUNDATION))
        position = play(position, moves[-1])
    return moves


def can_finish(position: Position) -> bool:
    """Whether auto complete would win."""
    return bool(finishing_moves(position))
