"""Lines without cards: titles and headers are passed over, and a missing deal is named."""

import re

from games.deals.files.errors import DealFileError
from games.deals.files.rows import MAX_CHARACTERS, WORD, Row, delimiter_of, read_card, split_cells
from games.rules.notation import quoted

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
