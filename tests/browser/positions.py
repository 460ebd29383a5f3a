"""Small tables, each made to show one thing."""

from games.engine import solve
from games.rules import VARIANTS, parse_position, play
from games.rules.moves import Impasse, way_forward
from tests.support.positions import labelled

RUNS = [
    "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS",
    "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH",
    "KC QD JC TD 9C 8D 7C 6D 5C 4D 3C 2D AC",
    "KD QC JD TC 9D 8C 7D 6C 5D 4C 3D 2C AD",
]
DECK = " ".join(RUNS).split()


def position(*piles):
    """The piles given, and then empty ones."""
    return " / ".join([*piles, *["-"] * (7 - len(piles))])


def cards(start, stop=None):
    return " ".join(DECK[start:stop])


# Yukon Kings. 9S, with eight cards on it, goes on TH, and that wins.
ONE_MOVE_LEFT = position(cards(0, 4), cards(4, 13), *RUNS[1:])

# Yukon Kings. 9S fits on TH (pile 1) and on TD (pile 4), and frees a face-down AH.
# Nothing else moves but 2S, 9C and the Kings.
A_CHOICE = position(
    cards(0, 4),
    f"AH | {cards(4, 13)}",
    cards(13, 25),
    cards(26, 30),
    cards(30, 39),
    RUNS[3],
)

# Classic Yukon. The only move is a red 6 between two black 7s.
CIRCLING = position(
    "6S 6C 7H 8H 9H TH JH QH KH | 7S 6H",
    "8S 9S TS JS QS KS 8C 9C TC JC QC KC 5H | 7C",
)

# Auto complete takes all 52 cards home, once the 2 of spades is off its Ace.
SUITS_IN_ORDER = [" ".join(rank + suit for rank in "KQJT98765432A") for suit in "CDHS"]
LONG_FINISH = position(*SUITS_IN_ORDER[:3], SUITS_IN_ORDER[3].replace("2S AS", "AS 2S"))

WINNABLE_DEAL = labelled("kings-deals", "winnable")[0]
LOST_DEAL = labelled("kings-deals", "lost")[0]


def careless_moves(text):
    """Moves in Yukon Kings that take whatever progress comes first, until none is left."""
    table, moves = parse_position(VARIANTS["kings"], text), []
    while not isinstance(move := way_forward(table), Impasse):
        table = play(table, move)
        moves.append(str(move))
    return moves


def winning_line(variant, text):
    return [str(move) for move in solve(parse_position(VARIANTS[variant], text), 10).line]
