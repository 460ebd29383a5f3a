"""Reads tables that have a pile in each column, as a player sees them.

Seven such rows could also be seven piles. Gaps in the rows, or a header that names the piles,
tell the two apart.
"""

import re
from collections.abc import Iterable
from itertools import islice, takewhile

from games.deals.files.rows import (
    Header,
    Row,
    Table,
    WrittenPile,
    delimiter_of,
    in_order,
    labels_a_pile,
    not_a_card,
    read_card,
    read_pile,
    split_cells,
)
from games.deals.files.text import DealFileError
from games.rules import DECK
from games.rules.position import DEALT_SIZES, PILE_COUNT

FORMS = (
    "This is not a form of deal file that can be read. Use a position on each line "
    "(3D / JD | AS QH ...), seven piles in rows or in columns, a CSV file of those, "
    "or a game of Yukon saved by KPatience."
)


Places = dict[int, str]
"""The words of a row, by column."""

SPACED_WORD = re.compile(r"\S+")

DEALT_ROWS = [sum(size > depth for size in DEALT_SIZES) for depth in range(max(DEALT_SIZES))]
UNCLEAR = (
    "It is not clear which cards make a pile. If piles run downwards, line them up under "
    "Pile 1 to Pile 7, with - for an empty one. If across, join them with / on one line."
)
NO_CARD_ABOVE = "Piles run downwards here, so each cell needs one card, with a card above it."


class Columns:
    """The cells of a spreadsheet or a Markdown table, or else words lined up with spaces."""

    def __init__(self, first: Row) -> None:
        self.first = first
        self.delimiter = delimiter_of(first.text)
        self.heads = list(self._find(first))
        """The columns in which the first row has a word."""

    def places(self, row: Row) -> Places:
        """Empty unless each word of the row has a column to itself."""
        found = self._find(row)
        if self.delimiter:
            return found
        # A word may be a character out, as 10H below 9H is.
        lined_up = {
            head: word for at, word in found.items() for head in self.heads if abs(head - at) <= 2
        }
        return lined_up if len(lined_up) == len(found) else {}

    def of_piles(self, header: Header) -> list[int]:
        """The seven columns, empty ones included, or none if that is not plain."""
        heads = self.heads
        if len(heads) == PILE_COUNT:
            return heads
        if not self.delimiter:
            return []
        if set(heads) <= set(header.columns):
            return header.columns
        if heads[-1] - heads[0] == PILE_COUNT - 1:
            return list(range(heads[0], heads[-1] + 1))
        is_seven_wide = len(split_cells(self.first.text, self.delimiter)) == PILE_COUNT
        return list(range(PILE_COUNT)) if is_seven_wide else []

    def _find(self, row: Row) -> Places:
        words = [word for word in row.piles[0] if word != self.delimiter]
        if len(words) > PILE_COUNT:
            return {}
        text = row.text.partition(" #")[0]
        if self.delimiter:
            cells = list(enumerate(split_cells(text, self.delimiter)))
        else:
            # Twice the middle of the word, so that it is a whole number.
            cells = [(sum(word.span()), word[0]) for word in SPACED_WORD.finditer(text)]
        found: Places = {}
        for column, cell in cells:
            if len(found) < len(words) and cell == words[len(found)]:
                found[column] = cell
        return found if len(found) == len(words) else {}


def read_upright(first: Row, later: Iterable[Row], header: Header) -> tuple[Table, int] | None:
    """The table that starts at `first`, and how many later rows it takes, if it is upright."""
    columns = Columns(first)
    if len(columns.heads) < (1 if header.columns and columns.delimiter else 2):
        return None
    if labels_a_pile(first.text):
        return None
    rows = [first, *takewhile(lambda row: len(row.piles) == 1, islice(later, len(DECK)))]
    grid = _grid(rows, columns, header)
    if not grid:
        return None
    seven = in_order(columns.of_piles(header), header.numbers)
    if not seven:
        raise DealFileError(UNCLEAR, first.line)
    table = [_pile(rows, grid, column, number) for number, column in enumerate(seven, 1)]
    return table, len(grid) - 1


def _grid(rows: list[Row], columns: Columns, header: Header) -> list[Places]:
    """The rows of the upright table, or none if each row is a pile."""
    heads, top = columns.heads, rows[0]
    grid, stray = _stacked_rows(rows, columns)
    has_gaps = any(list(places) != heads[: len(places)] for places in grid)
    if has_gaps and not stray:
        return grid
    if _is_a_deal_with_gaps_left_out(rows, columns, header):
        words = (row.piles[0] for row in rows[: len(DEALT_ROWS)])
        return [dict(zip(heads[-len(each) :], each, strict=True)) for each in words]
    if stray:
        if (has_gaps and columns.of_piles(header)) or (header.names_piles and len(heads) > 1):
            raise DealFileError(NO_CARD_ABOVE if columns.delimiter else UNCLEAR, stray.line)
        return []

    # No row has a gap. Single spaces may have closed some, so only cells and padding are sure.
    is_sure = bool(columns.delimiter) or "  " in top.text.strip() or len(grid) == 1
    if header.names_piles:
        if not is_sure:
            raise DealFileError(UNCLEAR, top.line)
        return grid
    if not columns.delimiter and len(grid) > PILE_COUNT:
        raise DealFileError(FORMS, top.line)
    # Seven lines with spaces are PySol's form.
    if not columns.delimiter or len(heads) < PILE_COUNT:
        return []
    if len(grid) == PILE_COUNT:
        raise DealFileError(UNCLEAR, top.line)
    return grid


def _stacked_rows(rows: list[Row], columns: Columns) -> tuple[list[Places], Row | None]:
    """The first rows, while each card is below another, and the row that breaks that rule.

    A row that starts the next table breaks none.
    """
    grid = [columns.places(rows[0])]
    for index, row in enumerate(rows[1:], 1):
        places = columns.places(row)
        if not places or not places.keys() <= grid[-1].keys():
            is_apart = index >= PILE_COUNT or row.line > rows[index - 1].line + 1
            is_next = len(places) == PILE_COUNT or _repeats_cards(row, rows[:index])
            return grid, None if is_apart and is_next else row
        grid.append(places)
    return grid, None


def _repeats_cards(row: Row, earlier: list[Row]) -> bool:
    cards = set(filter(None, map(read_card, row.piles[0])))
    seen = {read_card(word) for each in earlier for word in each.piles[0]}
    return len(cards & seen) > len(cards) / 2


def _is_a_deal_with_gaps_left_out(rows: list[Row], columns: Columns, header: Header) -> bool:
    """Only a new deal has rows of these lengths, and its longer piles are to the right."""
    rows = rows[: len(DEALT_ROWS)]
    if [len(row.piles[0]) for row in rows] != DEALT_ROWS:
        return False
    keeps_gaps = columns.delimiter and "" in split_cells(rows[-1].text, columns.delimiter)
    return not keeps_gaps and header.numbers == sorted(header.numbers)


def _pile(rows: list[Row], grid: list[Places], column: int, number: int) -> WrittenPile:
    words = []
    for row, places in zip(rows, grid, strict=False):
        word = places.get(column, "-")
        if word not in ("-", "|") and not read_card(word):
            raise not_a_card(word, number, row.line)
        if word != "-":
            words.append(word)
    return read_pile(words or ["-"], number, rows[0].line)
