"""Positions and moves as text. `str()` writes them; this module reads them."""

import re
from collections import Counter
from functools import lru_cache

from games.rules.cards import DECK, FACE_DOWN, Card, previous_in_suit
from games.rules.moves import FOUNDATION, Move, RuleError
from games.rules.position import ALL_FACE_UP, PILE_COUNT, Pile, Position, pile_text
from games.rules.variants import Variant


class NotationError(RuleError):
    """Text that cannot be read, or that describes a table that cannot exist."""


CARDS = frozenset(DECK)
MOVE = re.compile(r"([A2-9TJQK][CDHS])-([1-7F])")


def quoted(text: str) -> str:
    """Somebody's text, short and with control characters spelled out, for a message."""
    return repr(text if len(text) <= 20 else text[:20] + "…")


def parse_move(text: str) -> Move:
    """Read a move, legal or not, or raise NotationError.

    >>> parse_move("9S-6")
    Move(card='9S', target=5)
    """
    match = MOVE.fullmatch(text)
    if not match:
        raise NotationError("%(text)s is not a move such as 9S-6 or AH-F.", text=quoted(text))
    card, target = match.groups()
    return Move(card, FOUNDATION if target == "F" else int(target) - 1)


def parse_position(variant: Variant, text: str) -> Position:
    """Read a position that one deck can make, or raise NotationError.

    Piles are joined by /, bottom card first. Cards before a | are face down, - is an empty pile,
    and a card that is left out is home.

    >>> position = parse_position(VARIANTS["hard"], "QS | KS / KH / - / - / - / - / -")
    >>> position.piles[0], position.face_down[0]
    (('QS', 'KS'), 1)
    >>> parse_position(VARIANTS["hard"], "QS / - / - / - / - / - / -")
    Traceback (most recent call last):
    games.rules.notation.NotationError: KS is missing.
    """
    position = read_piles(variant, text)
    check_position(position)
    return position


def read_piles(variant: Variant, text: str) -> Position:
    """Read a position without checking its cards against the deck, as for one we stored."""
    parts = text.split("/")
    if len(parts) != PILE_COUNT:
        raise NotationError(
            "A position has 7 piles joined by /, and this has %(count)s.", count=len(parts)
        )
    piles, face_down = zip(*map(_read_pile, parts, range(1, PILE_COUNT + 1)), strict=True)
    return Position(variant, piles, face_down if variant.hides_cards else ALL_FACE_UP)


# A move changes two piles at most, so the rest were read a moment ago.
@lru_cache(4096)
def _read_pile(text: str, number: int) -> tuple[Pile, int]:
    if text.strip() == "-":
        return (), 0
    hidden, _, shown = text.rpartition("|")
    if "|" in hidden:
        raise NotationError("Pile %(pile)s has more than one |.", pile=number)
    face_down = hidden.split()
    pile = (*face_down, *shown.split())
    if not pile:
        raise NotationError("Pile %(pile)s is blank. Write an empty pile as -.", pile=number)
    if not CARDS.issuperset(pile):
        unknown = next(word for word in pile if word not in CARDS)
        raise NotationError(
            "%(text)s in pile %(pile)s is not a card such as TH.", text=quoted(unknown), pile=number
        )
    return pile, len(face_down)


def check_position(position: Position) -> None:
    """Raise NotationError for a table that one deck cannot make."""
    counts = Counter(card for pile in position.piles for card in pile)
    repeated = [card for card, count in counts.items() if count > 1]
    missing = _missing_cards(position)
    if repeated and missing:
        raise NotationError(
            "%(card)s appears more than once; %(other)s is missing.",
            card=repeated[0],
            other=missing[0],
        )
    if repeated:
        raise NotationError("%(card)s appears more than once.", card=repeated[0])
    if len(missing) > 1:
        raise NotationError("%(cards)s are missing.", cards=", ".join(missing))
    if missing:
        raise NotationError("%(card)s is missing.", card=missing[0])
    for index, pile in enumerate(position.piles):
        if pile and position.face_down[index] >= len(pile):
            raise NotationError("The top card of pile %(pile)s must be face up.", pile=index + 1)


def _missing_cards(position: Position) -> list[Card]:
    """The absent cards that cannot be on a foundation."""
    home: set[Card | None] = {None} if position.variant.has_foundations else set()
    missing = []
    for card in DECK:
        if position.holds(card):
            continue
        if previous_in_suit(card) in home:
            home.add(card)
        else:
            missing.append(card)
    return missing


def player_view(position: Position) -> str:
    """The notation with every face-down card as ??.

    >>> position = parse_position(VARIANTS["hard"], "QS | KS / KH / - / - / - / - / -")
    >>> player_view(position)
    '?? | KS / KH / - / - / - / - / -'
    """
    return " / ".join(
        pile_text((FACE_DOWN,) * hidden + pile[hidden:], hidden)
        for pile, hidden in zip(position.piles, position.face_down, strict=True)
    )
