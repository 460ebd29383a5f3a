"""Piles that run downwards. Whole deals in this form are among the LAYOUTS."""

import pytest

from games.deals.files import DealFileError, read_positions
from games.rules import VARIANTS
from tests.support.deal_files import (
    DEALS,
    GRIDS,
    HEADER,
    SAVINGS,
    complaint,
    downwards,
    lined_up,
    read,
    spreadsheet,
)
from tests.support.positions import labelled

SEVEN_ROWS = "TH QS / KH / JC TC 9C / QH KC JH QC KS JS TS / - / KD QD / JD"
NO_GAPS = "KS QS JS TS 9S 8S 7S / KH QH / KD QD / KC / QC / JC / JH"
WRITERS = {
    "commas": spreadsheet,
    "tabs, none trailing": lambda rows: "".join("\t".join(row).rstrip() + "\n" for row in rows),
    "spaces": lined_up,
    "double-spaced": lambda rows: SAVINGS["blank lines"](spreadsheet(rows)),
}


@pytest.mark.parametrize("header", [[], [HEADER]], ids=["bare", "headed"])
@pytest.mark.parametrize("writer", WRITERS)
def test_seven_rows_are_not_taken_for_seven_piles(writer, header):
    assert read(WRITERS[writer](header + downwards(SEVEN_ROWS)), read_positions) == [SEVEN_ROWS]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("name", ["kings", "hard"])
def test_positions_from_mid_game_read_downwards(name, writer):
    for position in labelled(f"{name}-midgame")[:100]:
        text = WRITERS[writer]([HEADER, *downwards(position)])
        assert read(text, read_positions, VARIANTS[name]) == [position]


@pytest.mark.parametrize("delimiter", " ,\t")
def test_a_pile_on_each_row_is_never_read_downwards(delimiter):
    refused = 0
    for position in labelled("medium-midgame"):
        text = position.replace(" / ", "\n").replace(" ", delimiter)
        try:
            assert read(text, read_positions, VARIANTS["medium"]) == [position]
        except DealFileError:
            refused += 1
    assert refused <= (0 if delimiter == " " else 1)


def test_an_empty_pile_may_be_an_empty_column():
    rows = [[word.strip("-") for word in row] for row in downwards(SEVEN_ROWS)]
    assert read(spreadsheet(rows), read_positions) == [SEVEN_ROWS]
    assert "with - for an empty one" in complaint(lined_up(rows), read_positions)


def test_rows_that_fit_both_ways_need_a_header():
    rows = downwards(NO_GAPS)
    assert complaint(spreadsheet(rows), read_positions).startswith("Line 1: It is not clear")
    assert read(spreadsheet([HEADER, *rows]), read_positions) == [NO_GAPS]
    assert read(lined_up([HEADER, *rows]), read_positions) == [NO_GAPS]


def test_rows_whose_gaps_were_closed_are_refused():
    text = "\n".join(" ".join(filter(None, row)) for row in [HEADER, *downwards(SEVEN_ROWS)])
    assert "It is not clear which cards make a pile" in complaint(text, read_positions)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("9X", "Line 6: '9X' in pile 3 is not a card"),
        ("", "Line 7: Piles run downwards here, so each cell needs one card"),
        ("AS", "Line 2: AS appears twice; 4S is missing."),
    ],
)
def test_a_fault_in_a_column_is_named(typed, message):
    assert complaint(spreadsheet([HEADER, *GRIDS[0]]).replace("4S", typed)).startswith(message)


def test_a_deal_without_marks_follows_its_variant():
    assert read(spreadsheet(GRIDS[0]).replace("<", "").replace(">", "")) == DEALS[:1]
