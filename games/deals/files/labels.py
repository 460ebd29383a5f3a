"""The numbers that a file gives its piles, which need not be in order."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from games.deals.files.rows import delimiter_of, split_cells
from games.rules.position import PILE_COUNT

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
