"""A position, how far it has got, and what a player knows of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from games.rules.cards import FACE_DOWN, RANKS, SUITS, Card, is_king
from games.rules.variants import Variant

Pile = tuple[Card, ...]

DEALT_SIZES = (1, 6, 7, 8, 9, 10, 11)
PILE_COUNT = len(DEALT_SIZES)
ALL_FACE_UP = (0,) * PILE_COUNT


@dataclass(frozen=True, slots=True)
class Position:
    """Seven piles, bottom card first. A card that is in none of them is home.

    `face_down` counts the hidden cards at the bottom of each pile.
    """

    variant: Variant
    piles: tuple[Pile, ...]
    face_down: tuple[int, ...] = ALL_FACE_UP

    def __str__(self) -> str:
        """The notation, face-down cards included. Never show this to a player."""
        return " / ".join(map(pile_text, self.piles, self.face_down))

    def holds(self, card: Card | None) -> bool:
        """Whether the card is in a pile, face up or down."""
        return any(card in pile for pile in self.piles)

    @property
    def foundations(self) -> list[int]:
        """How many clubs, diamonds, hearts and spades are home.

        >>> parse_position(VARIANTS["hard"], "KS QS / KH / - / - / - / - / -").foundations
        [13, 13, 12, 11]
        """
        letters = "".join(map("".join, self.piles))
        return [len(RANKS) - letters.count(suit) for suit in SUITS]

    def face_up_places(self) -> dict[Card, tuple[int, int]]:
        """The pile and height of each face-up card."""
        return {
            pile[height]: (index, height)
            for index, pile in enumerate(self.piles)
            for height in range(self.face_down[index], len(pile))
        }

    def with_piles(self, changed: dict[int, Pile], face_down: tuple[int, ...]) -> "Position":
        """A copy in which the piles with these indexes are replaced. No rule is checked."""
        piles = tuple(changed.get(index, pile) for index, pile in enumerate(self.piles))
        return Position(self.variant, piles, face_down)

    def is_full_run(self, pile: Pile) -> bool:
        """Whether the pile builds all the way from a King down to an Ace."""
        return (
            len(pile) == len(RANKS)
            and is_king(pile[0])
            and all(self.variant.builds_on(card, parent) for parent, card in pairwise(pile))
        )

    @property
    def is_won(self) -> bool:
        """Every card is home or, without foundations, face up in one of four full runs."""
        if self.variant.has_foundations:
            return not any(self.piles)
        return not any(self.face_down) and all(map(self.is_full_run, filter(None, self.piles)))


def pile_text(pile: Pile, face_down: int) -> str:
    """One pile in the notation.

    >>> pile_text(("QS", "KS", "4H"), face_down=1)
    'QS | KS 4H'
    """
    words = (*pile[:face_down], "|", *pile[face_down:]) if face_down else pile
    return " ".join(words) or "-"


def dealt_face_down(variant: Variant) -> tuple[int, ...]:
    """How many cards of each pile a new deal hides."""
    return tuple(range(PILE_COUNT)) if variant.hides_cards else ALL_FACE_UP


def deal_out(variant: Variant, deck: Sequence[Card]) -> Position:
    """A new deal from 52 cards, filling one pile after another, bottom card first.

    >>> position = deal_out(VARIANTS["kings"], DECK)
    >>> str(position)[:27]
    'AC / 2C | 3C 4C 5C 6C 7C / '
    """
    bounds = pairwise(accumulate(DEALT_SIZES, initial=0))
    piles = tuple(tuple(deck[start:end]) for start, end in bounds)
    return Position(variant, piles, dealt_face_down(variant))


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


@dataclass(frozen=True, slots=True)
class Sight:
    """A position, and which of its face-down cards the player knows."""

    position: Position
    seen: frozenset[Card] = frozenset()
    """The face-down cards that have been face up."""

    def __str__(self) -> str:
        """The notation, with ?? for each unseen card."""
        unseen = self.unseen
        piles = (
            tuple(FACE_DOWN if card in unseen else card for card in pile)
            for pile in self.position.piles
        )
        return " / ".join(map(pile_text, piles, self.position.face_down))

    @property
    def unseen(self) -> frozenset[Card]:
        """The face-down cards that have never been face up."""
        return _face_down(self.position) - self.seen

    def at(self, position: Position) -> "Sight":
        """What the player knows after a move or an undo that leads to `position`."""
        if position.face_down == self.position.face_down:
            return Sight(position, self.seen)
        return Sight(position, _face_down(position) - self.unseen)


def _face_down(position: Position) -> frozenset[Card]:
    piles = zip(position.piles, position.face_down, strict=True)
    return frozenset(card for pile, count in piles for card in pile[:count])
