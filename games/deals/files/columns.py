"""Which column each card of a row stands in."""

import re

from games.deals.files.labels import Header
from games.deals.files.rows import Row, delimiter_of, split_cells
from games.rules.position import PILE_COUNT

Places = dict[int, str]
"""The words of a row, by column."""

SPACED_WORD = re.compile(r"\S+")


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
