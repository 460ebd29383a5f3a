"""From rows to tables: seven piles, on one line or on seven."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from games.deals.files.errors import DealFileError
from games.deals.files.labels import column_numbers, in_order, row_numbers
from games.deals.files.rows import Words, read_card, read_row
from games.deals.files.text import numbered_lines
from games.rules import Card
from games.rules.notation import quoted
from games.rules.position import PILE_COUNT

MAX_TITLE_LINES = 20
# For one line, and for a run of lines without cards. Past it, junk is refused unread.
MAX_CHARACTERS = 10_000
ENDS_IN_A_NOTE = re.compile(r"#|(?:[^/\t]*/){6}[^\t#]*[\t#]")


@dataclass(frozen=True)
class WrittenPile:
    line: int
    cards: tuple[Card, ...]
    face_down: int


Table = list[WrittenPile]


def read_tables(content: bytes) -> Iterator[Table]:
    table: Table = []
    rows: list[str] = []
    columns: list[int] = []
    titles = _Titles()
    in_quotes = False
    for line, text in numbered_lines(content):
        piles = read_row(_without_long_note(line, text.strip()))
        # A spreadsheet's cell of notes may run over several lines.
        continues_cell, in_quotes = in_quotes, in_quotes != text.count('"') % 2
        if piles is None:
            continue
        if not piles:
            titles.count(line, text)
            if not continues_cell:
                if table:
                    raise _not_cards(line, text)
                titles.add(line, text)
                columns = column_numbers(text) or columns
            continue
        if len(piles) > 1 and table:
            raise _cut_short(table)
        if 1 < len(piles) != PILE_COUNT:
            raise DealFileError(f"A position has 7 piles, and this has {len(piles)}.", line)
        titles.end(on_one_line=len(piles) > 1)
        is_notation = text.count("/") >= PILE_COUNT - 1
        for words in piles if is_notation else in_order(piles, columns):
            table.append(_read_pile(words, len(table) + 1, line))
        rows.append(text)
        if len(table) == PILE_COUNT:
            yield in_order(table, row_numbers(rows))
            table, rows = [], []
    if table:
        raise _cut_short(table)
    titles.refuse()


def _without_long_note(line: int, text: str) -> str:
    start = text[:MAX_CHARACTERS]
    if start != text and not ENDS_IN_A_NOTE.match(start):
        raise DealFileError(f"A line may have at most {MAX_CHARACTERS:,} characters.", line)
    return start


class _Titles:
    """Lines without cards. Where a title would be a surprise, such a line is a broken position.

    A title may head the file or any seven-line board, and, once the file has had one, anything.
    """

    def __init__(self) -> None:
        self.waiting: list[tuple[int, str]] = []
        self.at_top = True
        self.seen = False
        self.characters = 0

    def count(self, line: int, text: str) -> None:
        self.characters += len(text)
        if self.characters > MAX_CHARACTERS:
            self.refuse()
            raise _not_cards(line, text)

    def add(self, line: int, text: str) -> None:
        self.waiting.append((line, text))
        if len(self.waiting) > MAX_TITLE_LINES:
            self.refuse()

    def end(self, *, on_one_line: bool) -> None:
        if on_one_line and not (self.at_top or self.seen):
            self.refuse()
        self.seen = self.seen or bool(self.waiting)
        self.at_top = False
        self.waiting.clear()
        self.characters = 0

    def refuse(self) -> None:
        if self.waiting:
            raise _not_cards(*self.waiting[0])


def _read_pile(words: Words, number: int, line: int) -> WrittenPile:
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
            raise DealFileError(f"{quoted(word)} in pile {number} is not a card such as TH.", line)
        if word[0] == "<":
            if face_down < len(cards):
                raise DealFileError(f"{card} is face down on a face-up card.", line)
            face_down += 1
        cards.append(card)
    return WrittenPile(line, tuple(cards), face_down)


def _not_cards(line: int, text: str) -> DealFileError:
    detail = "is neither a position nor a pile of cards. If it is a note, start it with #."
    return DealFileError(f"{quoted(text.strip())} {detail}", line)


def _cut_short(table: Table) -> DealFileError:
    return DealFileError(
        f"The board that starts here has {len(table)} of its 7 piles. "
        "Give each pile a line, or join all seven with /.",
        table[0].line,
    )
