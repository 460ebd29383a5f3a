"""From rows to tables: seven piles, on one line, on seven, or in seven columns."""

from collections.abc import Iterator
from itertools import islice, tee

from games.deals.files.errors import DealFileError
from games.deals.files.kpatience import SAVED_GAME, read_saved_game
from games.deals.files.labels import Header, in_order, read_header, row_numbers
from games.deals.files.piles import Table, read_pile
from games.deals.files.rows import Row, read_rows
from games.deals.files.titles import Titles, not_cards
from games.deals.files.upright import read_upright
from games.rules.position import PILE_COUNT


def read_tables(text: str) -> Iterator[Table]:
    if SAVED_GAME.match(text):
        yield read_saved_game(text)
        return
    table: Table = []
    labels: list[str] = []
    header = Header()
    titles = Titles()
    rows = read_rows(text)
    while row := next(rows, None):
        if row.is_dashes and not table:
            rows, later = tee(rows)
            is_blank = not _goes_on_to_piles(later)
            del later
            if is_blank:
                titles.count(row)
                continue
        if not row.piles:
            titles.count(row)
            if not row.continues_cell:
                if table:
                    raise not_cards(row)
                titles.add(row)
                header = read_header(row.text) or header
            continue
        if row.is_whole_table and table:
            raise _cut_short(table)
        if 1 < len(row.piles) != PILE_COUNT:
            raise DealFileError(f"A position has 7 piles, and this has {len(row.piles)}.", row.line)
        titles.end(row)
        if not table and not row.is_whole_table:
            rows, later = tee(rows)
            upright = read_upright(row, later, header)
            # While it lives, it keeps every row that is read.
            del later
            if upright:
                yield upright[0]
                list(islice(rows, upright[1]))
                continue
        is_notation = row.text.count("/") >= PILE_COUNT - 1
        for words in row.piles if is_notation else in_order(row.piles, header.numbers):
            table.append(read_pile(words, len(table) + 1, row.line))
        labels.append(row.text)
        if len(table) == PILE_COUNT:
            yield in_order(table, row_numbers(labels))
            table, labels = [], []
    if table:
        raise _cut_short(table)
    titles.refuse()


def _goes_on_to_piles(later: Iterator[Row]) -> bool:
    """A row of dashes is an empty pile if the rest of a board follows, and otherwise blank."""
    row = next((row for row in islice(later, PILE_COUNT - 1) if not row.is_dashes), None)
    return row is not None and len(row.piles) == 1


def _cut_short(table: Table) -> DealFileError:
    return DealFileError(
        f"The board that starts here has {len(table)} of its 7 piles. "
        "Give each pile a line, or join all seven with /.",
        table[0].line,
    )
