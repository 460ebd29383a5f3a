"""From rows to tables of seven piles, past titles and headers."""

import re
from collections.abc import Iterator
from itertools import islice, tee
from xml.etree import ElementTree

from games.deals.files.columns import read_upright
from games.deals.files.rows import (
    MAX_CHARACTERS,
    WORD,
    Header,
    Row,
    Table,
    delimiter_of,
    in_order,
    read_card,
    read_header,
    read_pile,
    read_rows,
    row_numbers,
    split_cells,
)
from games.deals.files.text import DealFileError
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


MAX_TITLE_LINES = 20
NUMBER_OR_DATE = re.compile(r"\d[\d\W]*")


class Titles:
    """Where a title would be a surprise, a line without cards is a broken position.

    A title may head the file or any seven-line board, and, once the file has had one, anything.
    """

    def __init__(self) -> None:
        self.waiting: list[Row] = []
        self.last_deal: Row | None = None
        self.seen = False
        self.characters = 0

    def count(self, row: Row) -> None:
        self.characters += len(row.text) + 1
        if self.characters > MAX_CHARACTERS:
            self.refuse()
            raise not_cards(row)

    def add(self, row: Row) -> None:
        self.waiting.append(row)
        if len(self.waiting) > MAX_TITLE_LINES:
            self.refuse()

    def end(self, deal: Row) -> None:
        """Accept the waiting lines as titles of the deal that starts on this row."""
        if self.waiting:
            self._refuse_missing_deals(deal)
            if deal.is_whole_table and self.last_deal and not self.seen:
                self.refuse()
            self.seen = True
        self.last_deal = deal
        self.waiting.clear()
        self.characters = 0

    def refuse(self) -> None:
        if self.waiting:
            if self.last_deal:
                self._refuse_missing_deals(self.last_deal)
            raise not_cards(self.waiting[0])

    def _refuse_missing_deals(self, deal: Row) -> None:
        """Look for a spreadsheet's row that is filled in as `deal` is, but for the position."""
        if deal.continues_cell or not (deal.is_whole_table or deal.leaves_cell_open):
            return
        delimiter = delimiter_of(deal.text)
        model = split_cells(deal.text, delimiter)
        with_cards = [at for at, cell in enumerate(model) if _has_cards(cell)] or [0]
        others = [at for at, cell in enumerate(model) if cell and at not in with_cards]
        below_header = self.last_deal is not None
        missing = None
        for row in self.waiting:
            cells = split_cells(row.text, delimiter)
            if len(cells) < 2 or row.leaves_cell_open:
                continue
            cells += [""] * len(model)
            if below_header and not self.last_deal and _are_units(cells, model):
                continue
            filled = [at for at in others if cells[at]]
            numbered = any(_are_numbers(cells[at], model[at]) for at in filled)
            is_blank = not cells[with_cards[0]]
            as_full = bool(filled) and len(filled) >= min(2, len(others))
            if (numbered and (is_blank or below_header)) or (below_header and is_blank and as_full):
                missing = missing or row
            elif not is_blank and not below_header:
                # This is the header, so whatever stood above it was a preamble.
                below_header, missing = True, None
        if missing:
            cause = "has no position. Fill it in, or delete the row."
            raise DealFileError(f"The row {quoted(missing.text.strip())} {cause}", missing.line)


def _has_cards(cell: str) -> bool:
    """A name such as "AS opener" has one too, but is mostly words."""
    words = WORD.findall(cell)
    return sum(word in "/|-" or bool(read_card(word)) for word in words) > len(words) / 2


def _are_units(cells: list[str], model: list[str]) -> bool:
    """Whether the row has mostly words where the model has numbers, as in ",,days,,kg"."""
    filled = [cell for cell, its in zip(cells, model, strict=False) if cell and _are_numbers(its)]
    return sum(not _are_numbers(cell) for cell in filled) > len(filled) / 2


def _are_numbers(*cells: str) -> bool:
    return all(map(NUMBER_OR_DATE.fullmatch, cells))


def not_cards(row: Row) -> DealFileError:
    detail = "is neither a position nor a pile of cards. If it is a note, start it with #."
    return DealFileError(f"{quoted(row.text.strip())} {detail}", row.line)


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
