"""Tables whose piles run downwards, as a player sees them: a pile in each column.

Seven such rows could also be seven piles. Gaps in the rows, or a header that names the piles,
tell the two apart.
"""

from collections.abc import Iterable
from itertools import islice, takewhile

from games.deals.files.columns import Columns, Places
from games.deals.files.errors import DealFileError
from games.deals.files.forms import FORMS
from games.deals.files.labels import Header, in_order, labels_a_pile
from games.deals.files.piles import Table, WrittenPile, not_a_card, read_pile
from games.deals.files.rows import Row, read_card, split_cells
from games.rules import DECK
from games.rules.position import DEALT_SIZES, PILE_COUNT

DEALT_ROWS = [sum(size > depth for size in DEALT_SIZES) for depth in range(max(DEALT_SIZES))]
UNCLEAR = (
    "It is not clear which cards make a pile. If piles run downwards, line them up under "
    "Pile 1 to Pile 7, with - for an empty one. If across, join them with / on one line."
)
NO_CARD_ABOVE = "Piles run downwards here, so each cell needs one card, with a card above it."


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
