"""The numbers that a file gives its piles, which need not be in order."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from games.deals.files.rows import CELL
from games.rules.position import PILE_COUNT

T = TypeVar("T")

# "Pile 3", "col_3", "3" or "3rd pile".
HEADING = re.compile(r'[\s"]*+(\D*)(\d)\D*')
# The start of "Pile 3: 2D 7C ...", or of a row whose first cell is such a name.
ROW_LABEL = re.compile(r'[\s"]*+[^\W\d]*+[ #]*+(\d)(?:"?\s*[:,;\t]|[.)]\s)')


def column_numbers(header: str) -> list[int]:
    """The digits of seven cells that are otherwise named alike, if the header has such cells."""
    by_name: defaultdict[str, list[int]] = defaultdict(list)
    for cell in CELL.findall(header):
        if heading := HEADING.fullmatch(cell):
            by_name[heading[1].strip().casefold()].append(int(heading[2]))
    return next((numbers for numbers in by_name.values() if len(numbers) == PILE_COUNT), [])


def row_numbers(rows: Sequence[str]) -> list[int]:
    return [int(label[1]) for row in rows if (label := ROW_LABEL.match(row))]


def in_order(piles: list[T], numbers: list[int]) -> list[T]:
    """Sorted by their numbers, if each has its own."""
    if not len(piles) == len(numbers) == len(set(numbers)):
        return piles
    return [piles[numbers.index(number)] for number in sorted(numbers)]
