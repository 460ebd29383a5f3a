"""The deal in a game saved by KPatience: XML whose first <state> lays out the cards."""

import re
from xml.etree import ElementTree

from games.deals.files.errors import DealFileError
from games.deals.files.piles import Table, read_pile
from games.rules.cards import RANKS, SUITS
from games.rules.notation import quoted
from games.rules.position import PILE_COUNT

# No DOCTYPE fits before the root, so the parser meets no entities.
SAVED_GAME = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<kpat-game\b")
NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_NAMES = dict(zip(("ace", *NUMBERS, "jack", "queen", "king"), RANKS, strict=True))
SUIT_NAMES = dict(zip(("clubs", "diamonds", "hearts", "spades"), SUITS, strict=True))
# The deal takes about 4,000, and the moves that follow it are not read.
MAX_DEAL_CHARACTERS = 100_000
DAMAGED = "This KPatience game is damaged. Save it again."


def read_saved_game(text: str) -> Table:
    start = text[:MAX_DEAL_CHARACTERS].partition("</state>")[0]
    try:
        game = ElementTree.fromstring(f"{start.lstrip()}</state></kpat-game>")
    except ElementTree.ParseError as error:
        raise DealFileError(DAMAGED, error.position[0]) from None
    if (name := game.get("game-type", "")) != "yukon":
        raise DealFileError(f"This KPatience game is {quoted(name)}, not Yukon.")
    return [read_pile(_words(game[-1], index), index + 1, line=1) for index in range(PILE_COUNT)]


def _words(state: ElementTree.Element, index: int) -> list[str]:
    """A pile as PySol would write it."""
    words = []
    try:
        moves = state.findall(f"move[@pile='store{index}']")
        for move in sorted(moves, key=lambda move: int(move.attrib["position"])):
            for card in move:
                name = RANK_NAMES[card.attrib["rank"]] + SUIT_NAMES[card.attrib["suit"]]
                words.append(f"<{name}>" if card.get("turn") == "face-down" else name)
    except (KeyError, ValueError):
        raise DealFileError(DAMAGED) from None
    return words or ["-"]
