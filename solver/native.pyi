"""What native.pxd gives the compiled modules. Structs are values: assigning one copies it.

A card is 16 * suit + rank, with the suits in the order clubs, diamonds, spades, hearts, and a set
of cards is one 64-bit word. Rotating a set by 32 bits swaps each card with its *twin* (same rank
and colour), and by 16 bits changes its colour. A *kind* is a pair of twins.
"""

from dataclasses import dataclass
from typing import TypeAlias

Word: TypeAlias = int
Cards: TypeAlias = int
Card: TypeAlias = int
Move: TypeAlias = int
Words: TypeAlias = list[Word]
BlockadeList: TypeAlias = list[Blockade]

DECK: Cards
ACES: Cards
KINGS: Cards
BLACK: Cards
RED: Cards
ELDERS: Cards  # one twin of each kind: the clubs and diamonds
PILES: int
TABLE: Card  # what a bottom card lies on; as a target, an empty pile
HOME: Card  # as a target, the foundation
MOVE_BITS: int
LONGEST_LINE: int
BLOCKADE_BYTES: int
DEEPEST: int  # keeps the plain search to about a megabyte of stack
MOST_CHOICES: int  # each card may go on two parents, to an empty pile or home
MOST_ARRANGEMENTS: int  # how far to shuffle in search of choices
MOST_STEPS: int
KEPT_LINES: int
LOST: int
WON: int
UNSETTLED: int

@dataclass
class Sets:
    """The progress of a game: all that no later move can take back.

    A card is *settled* once it lies on a face-up card that it builds on, or at the bottom of a
    pile that it could fill. From then on its moves can be taken back, until it goes home.
    """

    unsettled: Cards  # these still lie where the search found them
    covered: Cards  # directly under an unsettled card; the other cards in play are *open*
    home: Cards
    paired: Cards  # of two settled twins below King, the one that lies on the elder parent

class Span:
    """Every position with all the progress of `least`, and none beyond that of `most`.

    `most.paired` sets no limit. A span from a position to itself holds only that position.
    """

    least: Sets
    most: Sets

@dataclass
class Exits:
    """The cards whose next step might take a position out of a span."""

    settling: Cards
    homing: Cards
    footing: Cards  # the cards that, if settled, may be at the bottom of a pile

@dataclass
class Blockade:
    """A span in which every position is lost, kept as the facts that put a position in it."""

    left: Cards  # no longer unsettled
    home: Cards
    paired: Cards
    staying: Cards  # still unsettled
    in_play: Cards
    next: int  # links the blockades that watch one kind

class Piles:
    sets: Sets
    tops: Cards
    arrangement: Word  # a hash of what each card lies on, so the order of the piles is ignored
    members: list[Cards]  # by pile
    top: list[Card]  # by pile; TABLE if it is empty
    under: list[Card]  # by card

class Layout:
    """A position as it is dealt."""

    cards: list[Card]  # pile after pile, each from the bottom up
    sizes: list[int]
    face_down: list[int]

class Line:
    length: int
    moves: list[Move]

@dataclass
class Choice:
    move: Move
    shuffles: int  # where the last shuffle before it stands in a queue of them
    appeal: int
    uncontested: bool  # it takes no place that its card's twin could want

@dataclass
class Route:
    line: Line  # first move first
    steps: int  # choices
    moved: Cards  # those that make progress
    offered: Cards  # those that had a choice at any step
    turns: bool  # it ends by turning up a card

class Ranking:
    """Room for 52 moves to an empty pile, 14 onto top cards and 4 home."""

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
def last_home(home: Cards) -> Cards: ...
def between(least: Sets, most: Sets) -> Span: ...
def settled(span: Span) -> Cards:
    """The cards that are settled in every position of the span."""

def opened(span: Span) -> Cards:
    """The cards that may be open in some position of the span."""

def pairing(card: Card, parent: Card) -> Cards:
    """The bit for `Sets.paired` when a card lies on this parent and its twin on the other."""

def scramble(word: Word) -> Word:
    """A one-to-one mix of the bits."""

def key_of(sets: Sets, detail: Word) -> Word:
    """A 64-bit hash of the unsettled cards, the foundations and one more word."""

def move_of(card: Card, target: Card) -> Move:
    """Never 0, which stands for no move."""

def card_of(move: Move) -> Card: ...
def target_of(move: Move) -> Card: ...
def move_in(entry: Word) -> Move:
    """The move in the low MOVE_BITS of a number."""

def empty_ranking() -> Ranking: ...
def empty_line() -> Line: ...
def allocate(size: int) -> Words:
    """Zeroed memory. Like the two below, false if there is none to be had."""

def resize(words: Words, size: int) -> Words: ...
def resize_blockades(blockades: BlockadeList, size: int) -> BlockadeList: ...
def release(memory: Words | BlockadeList) -> None: ...
def now() -> float: ...
