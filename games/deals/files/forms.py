"""Tells a file of some other kind from a file of deals that has a fault."""

import re
from itertools import islice

from games.deals.files.kpatience import SAVED_GAME
from games.deals.files.rows import BLANK_OR_COMMENT, MAX_CHARACTERS, plain, read_card
from games.deals.files.text import numbered_lines

FORMS = (
    "This is not a form of deal file that can be read. Use a position on each line "
    "(3D / JD | AS QH ...), seven piles in rows or in columns, a CSV file of those, "
    "or a game of Yukon saved by KPatience."
)
# XML, HTML, JSON, RTF and PDF.
OTHER_FORMAT = re.compile(r'\s*+(?:<[?!]|<[a-z]{3}|\{|\[\s*+[\[{"]|%PDF)', re.IGNORECASE)
NAME = re.compile(r"[\w♠-♧]+")
LINES_TO_SEE = 50


def start_of_another_form(text: str) -> int | None:
    """The first line of a file that is in another format or begins with no sign of a deal."""
    if SAVED_GAME.match(text):
        return None
    lines = (each for each in numbered_lines(text) if not BLANK_OR_COMMENT.match(each[1]))
    start = list(islice(lines, LINES_TO_SEE))
    has_cards = any(_is_cards(line[:MAX_CHARACTERS]) for _, line in start)
    return start[0][0] if start and (OTHER_FORMAT.match(text) or not has_cards) else None


def _is_cards(line: str) -> bool:
    names = NAME.findall(plain(line))
    cards = sum(1 for name in names if read_card(name))
    return cards >= 7 or cards > len(names) / 2 or line.count("/") == 6
