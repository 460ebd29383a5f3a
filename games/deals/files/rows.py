"""From a line to the piles on it, without the labels and notes around them."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from games.deals.files.text import DealFileError, numbered_lines
from games.rules import DECK, Card
from games.rules.notation import quoted
from games.rules.position import PILE_COUNT

Words = list[str]

# For one line, and for a run of lines without cards. Past it, junk is refused unread.
MAX_CHARACTERS = 10_000
ENDS_IN_A_NOTE = re.compile(r"#|(?:[^/\t]*/){6}[^\t#]*[\t#]")

SUIT_SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}
# What editors put in for plain characters, and what they add without showing it.
PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
)
MARKS = frozenset("/|-")

# Empty cells and a Markdown fence are as good as blank.
BLANK_OR_COMMENT = re.compile(r"""[\s,;"']*+(?:$|#|```)""")
DASHES = re.compile(r"""[\s,;"-]+""")
CELL = re.compile(r'(?:"[^"]*"|[^,;\t])+')
QUOTED = re.compile(r'"[^"]*"?')
WORD = re.compile(r"""[/|#]|<[^\s<>]*>|[^\s/|#,;"'<]+|<""")
# The start of "Deal 12: 8C / ...", "Pile 3: ..." or "12. 8C / ...".
LEADING_LABEL = re.compile(r'^[^/|<,;\t"#]*:|^\s*\d+[.)]\s')
# A mistyped card must be reported, not passed over as a label.
NEARLY_A_CARD = re.compile(r"<.*|(?:10|[1-9AJQKT])\D|\d{1,2}[CDHS]|\?\?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    text: str
    piles: list[Words]
    """The words of each pile. A title has none."""
    # A spreadsheet's cell may run over several lines.
    continues_cell: bool
    leaves_cell_open: bool

    @property
    def is_whole_table(self) -> bool:
        return len(self.piles) > 1

    @property
    def is_dashes(self) -> bool:
        """Whether it is a spreadsheet's row with nothing but dashes in its cells."""
        return bool(DASHES.fullmatch(self.text)) and any(mark in self.text for mark in ",;\t")


def _spellings(card: Card) -> list[str]:
    ranks = ("T", "10") if card[0] == "T" else (card[0],)
    symbols = SUIT_SYMBOLS[card[1]]
    rank_first = [rank + suit for rank in ranks for suit in card[1] + symbols]
    return rank_first + [symbol + rank for rank in ranks for symbol in symbols]


CARDS = {spelling: card for card in DECK for spelling in _spellings(card)}


@lru_cache(maxsize=1024)
def read_card(word: str) -> Card | None:
    """The card that a word names, in PySol's <face-down> brackets or not."""
    return CARDS.get(word.upper().removeprefix("<").removesuffix(">"))


def read_rows(text: str) -> Iterator[Row]:
    """Every line but blank ones and comments."""
    in_quotes = False
    for number, line in numbered_lines(text):
        line = plain(_without_long_note(number, line))
        piles = read_row(line)
        continues_cell, in_quotes = in_quotes, in_quotes != line.count('"') % 2
        if piles is not None:
            yield Row(number, line, piles, continues_cell, in_quotes)


def _without_long_note(number: int, line: str) -> str:
    if len(line) <= MAX_CHARACTERS:
        return line.rstrip("\n")
    line = line.strip()
    start = line[:MAX_CHARACTERS]
    if start != line and not ENDS_IN_A_NOTE.match(start):
        raise DealFileError(f"A line may have at most {MAX_CHARACTERS:,} characters.", number)
    return start


def plain(line: str) -> str:
    return line if line.isascii() else unicodedata.normalize("NFKC", line).translate(PLAIN)


def delimiter_of(line: str) -> str:
    """What a spreadsheet or Markdown put between this row's cells, or nothing."""
    if line.lstrip().startswith("|"):
        return "|"
    bare = QUOTED.sub("", line.partition(" #")[0].rstrip())
    return max("\t;,", key=bare.count) if any(mark in bare for mark in "\t;,") else ""


def split_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a row, with the empty ones."""
    rows = csv.reader([line[:MAX_CHARACTERS]], delimiter=delimiter or ",", skipinitialspace=True)
    return [cell.strip() for cell in next(rows)]


def read_row(line: str) -> list[Words] | None:
    """The words of each pile on a line: none on a title line, and None on a blank one."""
    line = line.strip()
    if BLANK_OR_COMMENT.match(line):
        return None
    before_tab = line.partition("\t")[0]
    if before_tab.count("/") >= 6:
        line = before_tab
    cells = _cells_with_cards(LEADING_LABEL.sub("", line, count=1))
    words = [word for cell in cells for word in cell]
    if not words:
        return []
    if "/" in words:
        return [pile.split() for pile in "\t".join(words).split("/")]
    has_a_pile_in_each_cell = sum(len(cell) > 1 for cell in cells) >= 3
    return cells if has_a_pile_in_each_cell else [words]


def _cells_with_cards(line: str) -> list[Words]:
    """Commas, semicolons and tabs all end a cell. Cells of other text may lead and trail."""
    cells: list[Words] = []
    kept: list[int] = []
    for cell in CELL.findall(line):
        words = WORD.findall(cell)
        has_comment = "#" in words
        if has_comment:
            words = words[: words.index("#")]
        if words:
            if _holds_cards(words):
                kept.append(len(cells))
            cells.append(words)
        # Before the first card, # is part of a label such as "Game #12".
        if has_comment and kept:
            break
    span = cells[kept[0] : kept[-1] + 1] if kept else []
    is_sure = any(word == "/" or read_card(word) for cell in span for word in cell)
    return span if is_sure or span == cells else []


def _holds_cards(words: Words) -> bool:
    names = [word for word in words if word not in MARKS]
    cards = sum(1 for word in names if read_card(word))
    if cards >= 3 or not names:
        return True
    near_misses = sum(1 for word in names if NEARLY_A_CARD.fullmatch(word) and not read_card(word))
    return cards + near_misses > len(names) / 2


@dataclass(frozen=True)
class WrittenPile:
    line: int
    cards: tuple[Card, ...]
    face_down: int


Table = list[WrittenPile]


def read_pile(words: Words, number: int, line: int) -> WrittenPile:
    if words == ["-"]:
        return WrittenPile(line, (), 0)
    if words in ([], ["|"]):
        raise DealFileError(f"Pile {number} is blank. Write an empty pile as -.", line)
    if words.count("|") > 1:
        raise DealFileError(f"Pile {number} has more than one |.", line)
    cards: list[Card] = []
    face_down = 0
    for word in words:
        if word == "|":
            face_down = len(cards)
            continue
        card = read_card(word)
        if card is None:
            raise not_a_card(word, number, line)
        if word[0] == "<":
            if face_down < len(cards):
                raise DealFileError(f"{card} is face down on a face-up card.", line)
            face_down += 1
        cards.append(card)
    return WrittenPile(line, tuple(cards), face_down)


def not_a_card(word: str, pile_number: int, line: int) -> DealFileError:
    return DealFileError(f"{quoted(word)} in pile {pile_number} is not a card such as TH.", line)


T = TypeVar("T")

# "Pile 3", "col_3", "3" or "3rd pile".
HEADING = re.compile(r'[\s"]*+(\D*)(\d)\D*')
# The start of "Pile 3: 2D 7C ...", or of a row whose first cell is such a name.
ROW_LABEL = re.compile(r'[\s"]*+[^\W\d]*+[ #]*+(\d)(?:"?\s*[:,;\t]|[.)]\s)')
SPACED_HEADING = re.compile(r"[^\W\d]*+[ #]?\d\b")
# Spreadsheets put "Column 1" over anything, so that is no sign of a pile.
PILE = re.compile(r"\b(?:pile|stack|tableau|p|t)(?![^\W\d_])", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    numbers: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    """The cells that hold those numbers."""
    names_piles: bool = False


def read_header(line: str) -> Header | None:
    """Seven cells that are named alike but for a digit, if the line has such cells."""
    cells = split_cells(line, delimiter_of(line))
    if len(cells) < PILE_COUNT:
        cells = SPACED_HEADING.findall(line)
    by_name: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for column, cell in enumerate(cells):
        if heading := HEADING.fullmatch(cell):
            by_name[heading[1].strip().casefold()][column] = int(heading[2])
    for name, numbers in by_name.items():
        if len(numbers) == PILE_COUNT:
            return Header([*numbers.values()], [*numbers], bool(PILE.search(name)))
    return None


def labels_a_pile(row: str) -> bool:
    return bool((label := ROW_LABEL.match(row)) and PILE.search(label[0]))


def row_numbers(rows: Sequence[str]) -> list[int]:
    return [int(label[1]) for row in rows if (label := ROW_LABEL.match(row))]


def in_order(piles: list[T], numbers: list[int]) -> list[T]:
    """Sorted by their numbers, if each has its own."""
    if not len(piles) == len(numbers) == len(set(numbers)):
        return piles
    return [piles[numbers.index(number)] for number in sorted(numbers)]
