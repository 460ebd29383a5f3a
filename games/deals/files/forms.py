"""Tells a file of some other kind from a file of deals that has a fault."""

import re
from itertools import islice

from games.deals.files.kpatience import SAVED_GAME
from games.deals.files.labels import read_header
from games.deals.files.rows import BLANK_OR_COMMENT, MAX_CHARACTERS, plain, read_card
from games.deals.files.text import numbered_lines
from games.rules import DECK, Card
from games.rules.position import DEALT_SIZES, PILE_COUNT

FORMS = (
    "This is not a form of deal file that can be read. Use a position on each line "
    "(3D / JD | AS QH ...), seven piles in rows or in columns, a CSV file of those, "
    "or a game of Yukon saved by KPatience."
)
# XML, HTML, JSON, RTF and PDF.
OTHER_FORMAT = re.compile(r'\s*+(?:<[?!]|<[a-z]{3}|\{|\[\s*+[\[{"]|%PDF)', re.IGNORECASE)
NAME = re.compile(r"[\w♠-♧]+")
LINES_TO_SEE = 60


def start_of_another_form(text: str) -> int | None:
    """The first line of a file that is in another format or layout, or has no sign of a deal."""
    if SAVED_GAME.match(text):
        return None
    lines = (each for each in numbered_lines(text) if not BLANK_OR_COMMENT.match(each[1]))
    start = list(islice(lines, LINES_TO_SEE))
    seen = [plain(line[:MAX_CHARACTERS]) for _, line in start]
    is_other = OTHER_FORMAT.match(text) or not any(map(_is_cards, seen)) or _is_other_layout(seen)
    return start[0][0] if start and is_other else None


def _is_other_layout(lines: list[str]) -> bool:
    """Whether the lines begin with a whole deck that is not in seven piles, as Klondike's is."""
    cards: list[Card] = []
    sizes: list[int] = []
    for line in lines:
        found = list(filter(None, map(read_card, NAME.findall(line.partition("#")[0]))))
        if read_header(line) or (found and "/" in line):
            return False
        if found or line.strip(" \t\n,;") == "-":
            cards += found
            sizes.append(len(found))
        if len(cards) >= len(DECK):
            break
    if sorted(cards) != sorted(DECK):
        return False
    # Ours, with a fault such as a line that was broken in two.
    is_nearly_dealt = len(set(sizes) & set(DEALT_SIZES)) > PILE_COUNT / 2
    return not (is_nearly_dealt or PILE_COUNT in (len(sizes), sizes[0]))


def _is_cards(line: str) -> bool:
    names = NAME.findall(line)
    cards = sum(1 for name in names if read_card(name))
    return cards >= 7 or cards > len(names) / 2 or line.count("/") == 6
