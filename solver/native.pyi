"""What native.pxd gives the compiled modules. Structs are values: assigning one copies it.

A card is 16 * suit + rank, with the suits in the order clubs, diamonds, spades, hearts, and a set
of cards is one 64-bit word. Rotating a set by 32 bits swaps each card with its twin (same rank and
colour), and by 16 bits changes its colour. A *kind* is a pair of twins.
"""

from dataclasses import dataclass
from typing import TypeAlias

Word: TypeAlias = int
Cards: TypeAlias = int
Card: TypeAlias = int
Move: TypeAlias = int
Words: TypeAlias = list[int]

DECK: Cards
ACES: Cards
KINGS: Cards
BLACK: Cards
RED: Cards
PILES: int
TABLE: Card  # as a move's target, an empty pile
HOME: Card  # as a move's target, the foundation
LONGEST_LINE: int

@dataclass
class Sets:
    """All the progress of a game: everything but which twin each settled card lies on."""

    unsettled: Cards  # still where the search found them, on a place they could not return to
    covered: Cards  # directly under an unsettled card
    home: Cards

class Piles:
    sets: Sets
    tops: Cards
    arrangement: Word  # a hash of what each card lies on
    members: list[Cards]  # by pile
    top: list[Card]  # by pile; TABLE if it is empty
    under: list[Card]  # by card

class Line:
    length: int
    moves: list[Move]

class Choices:
    length: int
    ranked: list[int]

def count(cards: Cards) -> int: ...
def first(cards: Cards) -> Card: ...
def bit(card: Card) -> Cards: ...
def has(cards: Cards, card: Card) -> bool: ...
def twins(cards: Cards) -> Cards: ...
def either(cards: Cards) -> Cards:
    """The kinds with at least one card in the set."""

def both(cards: Cards) -> Cards:
    """The kinds with both cards in the set."""

def children(kinds: Cards) -> Cards:
    """The kinds that build on these, leaving out Kings on Aces."""

def parents(kinds: Cards) -> Cards:
    """The kinds that these build on, leaving out Aces under Kings."""

def kings_on(kinds: Cards) -> Cards: ...
def aces_under(kinds: Cards) -> Cards: ...
def next_home(home: Cards) -> Cards: ...
def settled(sets: Sets) -> Cards: ...
def opened(sets: Sets) -> Cards:
    """The cards in play with no unsettled card directly on them."""

def key_of(sets: Sets) -> Word:
    """An exact key, never 0: in each suit, a bit for the next card home, then the unsettled."""

def move_of(card: Card, target: Card) -> Move: ...
def card_of(move: Move) -> Card: ...
def target_of(move: Move) -> Card: ...
def scramble(word: Word) -> Word:
    """A one-to-one mix of the bits."""

def allocate(size: int) -> Words:
    """Zeroed memory, false if there is none."""

def resize(words: Words, size: int) -> Words: ...
def release(words: Words) -> None: ...
def now() -> float: ...
def offer(choices: Choices, move: Move, appeal: int) -> Choices: ...
def no_choices() -> Choices: ...
