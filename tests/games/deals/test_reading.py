import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.deals.files import (
    MAX_BYTES,
    MAX_DEALS,
    DealFileError,
    TooLargeError,
    read_deals,
    read_positions,
    rows,
)
from games.deals.files.columns import FORMS
from games.deals.files.rows import read_row
from games.rules import DECK, VARIANTS, check_position, deal_out, parse_position
from tests.support.deal_files import (
    BOARDS,
    DEALS,
    LAYOUTS,
    OURS,
    PILES,
    PYSOL,
    SAVINGS,
    between_cards,
    complaint,
    read,
    spreadsheet,
)
from tests.support.positions import DATA, LABELLED_VARIANTS, labelled

HARD = VARIANTS["hard"]


@pytest.mark.parametrize("text", [OURS, PYSOL], ids=["ours", "PySol"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_gives_the_same_deals(text, saving):
    content = SAVINGS[saving](text)
    assert read(content) == read(content, read_positions) == DEALS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_deals(layout):
    assert read(LAYOUTS[layout]) == read(LAYOUTS[layout], read_positions) == DEALS


@pytest.mark.parametrize("text", [OURS, PYSOL], ids=["ours", "PySol"])
def test_without_marks_a_deal_follows_its_variant_and_a_position_is_face_up(text):
    bare = re.sub(r"[|<>]", "", text)
    face_up = [deal.replace("| ", "") for deal in DEALS]
    assert read(bare) == DEALS
    assert read(bare, read_positions) == face_up
    assert read(text, variant=VARIANTS["medium"]) == face_up


@pytest.mark.parametrize("name", LABELLED_VARIANTS)
def test_positions_from_mid_game_read_as_the_notation_says(name):
    variant = VARIANTS[name]
    content = (DATA / "positions" / f"{name}-midgame.tsv").read_bytes()
    expected = [parse_position(variant, text) for text in labelled(f"{name}-midgame")]
    assert read_positions(variant, content) == expected


@pytest.mark.parametrize("text", ["- / - / - / - / - / - / -", "– / - / KS / - / - / - / —"])
def test_a_position_may_have_one_card_or_none(text):
    assert read(text, read_positions) == [re.sub("[–—]", "-", text)]


def test_a_card_written_suit_first_is_not_taken_for_a_piles_number():
    rows = ["♠8,♠9,♠T,♠J,♠Q,♠K", *(f"♠{rank}," for rank in "765432")]
    assert read("\n".join(rows), read_positions) == [
        "8S 9S TS JS QS KS / 7S / 6S / 5S / 4S / 3S / 2S"
    ]


def test_a_board_of_seven_lines_may_have_empty_piles():
    assert read("-\n<QS> KS\n-\n-\nKH\n-\n-", read_positions) == [
        "- / QS | KS / - / - / KH / - / -"
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OURS.replace(" 8D AS", " 8D KH"), "Line 2: KH appears twice; AS is missing."),
        (OURS.replace(" 8D AS", " 8D"), "Line 2: Pile 7 needs 11 cards and has 10; AS is missing."),
        (
            PYSOL.replace("4C 4D 8H", "4C AS 8H"),
            "Line 5: AS appears twice, first on line 2; 4D is missing.",
        ),
        (
            PYSOL.replace("3D\n<JD> AS", "3D AS\n<JD>"),
            "Line 1: Pile 1 needs 1 card and has 2; Pile 2 needs 6 cards and has 5 (line 2).",
        ),
        (PYSOL.replace("4S 9D", "4S 9X"), "Line 11: '9X' in pile 3 is not a card such as TH."),
        (PYSOL.replace("3D\n", "1D\n", 1), "Line 1: '1D' in pile 1 is not a card such as TH."),
        (OURS.replace("JD |", "?? |"), "Line 1: '??' in pile 2 is not a card such as TH."),
        (OURS.replace("JD | AS", "JD AS |"), "Line 1: Pile 2 is dealt with 1 face down, not 2."),
        (PYSOL.replace("<JD> AS", "JD <AS>"), "Line 2: AS is face down on a face-up card."),
        (OURS.replace("3D / ", "3D ", 1), "Line 1: A position has 7 piles, and this has 6."),
        (OURS.replace("7C / ", " / ", 1), "Line 2: Pile 1 is blank. Write an empty pile as -."),
        ("\n".join(BOARDS[0].split("\n")[:6]), "Line 1: The board that starts here has 6 of its 7"),
        (BOARDS[0].replace("TD 7D", "TD\n7D"), "Line 2: Pile 2 needs 6 cards and has 4"),
        (f"{DEALS[0]}\noops\n{DEALS[1]}", "Line 2: 'oops' is neither a position nor a pile"),
        (f"{OURS}just words", "Line 3: 'just words' is neither a position nor a pile"),
        ("# nothing\n\n", "There is no deal in this file."),
        (b"PK\x03\x04\x14\x00\x00\x00" + bytes(range(256)), "This is not a text file"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_named_with_its_line(content, message):
    assert complaint(content).startswith(message)


def test_a_mistyped_last_card_is_not_taken_for_a_note_and_a_card_at_home():
    text = between_cards(DEALS[1], ",").replace(",AS", ",AZ")
    assert "'AZ' in pile 7" in complaint(text, read_positions)


def test_a_position_that_one_deck_cannot_make_is_refused():
    assert complaint(PYSOL.replace("6D 3D", "6D"), read_positions) == "Line 9: 3D is missing."


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Größe für März", "cp1252"),
        ("Größe für März", "cp850"),
        ("Café", "cp1252"),
        ("Zoë’s deals", "mac_roman"),
        ("# Łódź, święta żółć", "iso8859_2"),
        ("# 今日の配り", "euc_jp"),
        ("Łódź", "cp1250"),
        ("Любимые расклады", "cp1251"),
        ("今日の配り", "cp932"),
        ("# coding: cp1251 ♠", "utf-8"),
    ],
)
def test_a_title_may_be_in_any_usual_encoding(title, encoding):
    assert read(f"{title}\n{PYSOL}".encode(encoding)) == DEALS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("saving", ["suit symbols", "emoji suits"])
def test_suit_symbols_survive_in_every_layout(saving, encoding):
    for name, text in LAYOUTS.items():
        if isinstance(text, str):
            assert read(SAVINGS[saving](text).encode(encoding)) == DEALS, name


@pytest.mark.parametrize("suits", ["♣♦♥♠", "♧♢♡♤", [f"{suit}\ufe0f" for suit in "♣♦♥♠"]])
def test_a_short_file_of_suit_symbols_is_utf_8(suits):
    ending = "KC / - / QD | KD / - / KH / - / KS"
    symbols = str.maketrans(dict(zip("CDHS", suits, strict=True)))
    assert read(ending.translate(symbols), read_positions) == [ending]


def test_suit_symbols_may_first_come_late_in_a_file():
    assert read(f"#{'x' * 300_000}\n{SAVINGS['suit symbols'](OURS)}") == DEALS


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_suit_symbols_in_unmarked_utf_16_get_advice(encoding):
    assert "needs a byte order mark" in complaint(SAVINGS["suit symbols"](OURS).encode(encoding))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("place", [0, 1, 2], ids=["first", "middle", "last"])
@pytest.mark.parametrize(
    ("header", "row", "blank"),
    [
        ("id name position stars", lambda deal: [1, "Fun", deal, 2.5], [2, "Club", "", 3.5]),
        ("id name position stars", lambda deal: [1, "Fun", deal, 2.5], [2, "", "", ""]),
        ("id name position stars", lambda deal: [1, "Fun", deal, 2.5], [2, "Club", "to come", 1]),
        ("name position", lambda deal: ["Fun", deal], ["Club", ""]),
        ("position name", lambda deal: [deal, "Fun"], ["", "Club"]),
        ("name 1 2 3 4 5 6 7", lambda deal: ["Fun", *deal.split(" / ")], ["Club", *[""] * 7]),
    ],
)
def test_a_row_without_its_position_is_named(header, row, blank, place, delimiter):
    table = [row(deal) for deal in DEALS]
    table.insert(place, blank)
    message = complaint(spreadsheet([header.split(), *table], delimiter=delimiter))
    assert re.match(f"Line {place + 2}: The row .* has no position", message)


DATED = [["id", "name", "date", "position", "stars"]] + [
    [number, "Fun", "2026-03-01", deal, 2.5] for number, deal in enumerate(DEALS)
]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("place", [1, 2, 3], ids=["first", "middle", "last"])
@pytest.mark.parametrize("row", [",,,,-", "-,,,,", "-,-,-,-,-", "-,,-,,-"])
def test_a_row_of_dashes_is_blank(row, place, delimiter):
    table = [*DATED[:place], row.split(","), *DATED[place:]]
    assert read(spreadsheet(table, delimiter=delimiter)) == DEALS


def test_a_row_of_dashes_that_starts_a_board_is_an_empty_pile():
    assert read("-,\n-,\nKS,QS\n-,\n-,\n-,\n-,", read_positions) == [
        "- / - / KS QS / - / - / - / -"
    ]


@pytest.mark.parametrize("row", [",,days,,kg", ",,d/m/y,,m/s", "-,-,yyyy-mm-dd,-,1-5", "-,,,,%"])
def test_a_row_of_units_belongs_to_the_header(row):
    assert read(spreadsheet([DATED[0], row.split(","), *DATED[1:]])) == DEALS


@pytest.mark.parametrize(
    "content",
    [
        "just words",
        "Dear Ann,\nas we said, the 2D plan is off.\n",
        "name,score\nAnn,12\nBob,7\n",
        json.dumps({"piles": [pile.split() for pile in PILES[0]]}),
        json.dumps([DEALS[0]] * 100),
        json.dumps({"deals": DEALS}, indent=2),
        f"<!DOCTYPE html>\n<html><body><p>{DEALS[0]}</p></body></html>",
        '<?xml version="1.0"?>\n<deal id="3"><pile><card suit="1" value="4"/></pile></deal>',
        f"{{\\rtf1\\ansi\n{DEALS[0]}\\par}}",
        "\n".join(" ".join(DECK[column::8]) for column in range(8)),
        " ".join(DECK),
        "\n".join(DECK),
        spreadsheet(DECK[row::4] for row in range(4)),
        "\n".join(
            [f"Talon: {' '.join(DECK[28:])}"]
            + [" ".join(DECK[sum(range(size)) :][:size]) for size in range(1, 8)]
        ),
    ],
    ids=lambda content: content[:20],
)
def test_a_file_of_another_kind_is_told_which_forms_are_read(content):
    assert complaint(content) == complaint(content, read_positions) == f"Line 1: {FORMS}"


@pytest.mark.slow
def test_the_limits_are_named():
    empty_tables = b"-/-/-/-/-/-/-\n" * MAX_DEALS
    with pytest.raises(TooLargeError, match="Line 10001: A file may hold at most 10,000 deals"):
        read_positions(HARD, empty_tables + OURS.encode())
    assert read(f"{OURS}#".ljust(MAX_BYTES, "x")) == DEALS
    with pytest.raises(TooLargeError, match="at most 5 MB"):
        read(f"{OURS}#".ljust(MAX_BYTES + 1, "x"))


@pytest.mark.parametrize(
    ("start", "junk", "message"),
    [
        ("", "AS,", "Line 1: A line may have at most 10,000 characters."),
        ("", "a," * 4000 + "\n", "Line 1: This is not a form"),
        ('"', "a\n", "Line 1: This is not a form"),
        ("", "AS,KS\n", "Line 1: Pile 1 needs 1 card and has 2"),
        (f'{DEALS[0]},"', "a\n", "Line 5002: 'a' is neither"),
    ],
    ids=["one line", "long lines", "an open quote", "endless cards", "an endless note"],
)
def test_junk_is_refused_without_reading_it_all(monkeypatch, start, junk, message):
    rows_read = []
    monkeypatch.setattr(rows, "read_row", lambda row: rows_read.append(row) or read_row(row))
    assert complaint(start + junk * (5_000_000 // len(junk))).startswith(message)
    assert sum(map(len, rows_read)) <= 2 * rows.MAX_CHARACTERS


@st.composite
def damaged_files(draw):
    content = draw(st.sampled_from([OURS, PYSOL, *LAYOUTS.values()]))
    content = content.encode() if isinstance(content, str) else content
    start = draw(st.integers(0, len(content)))
    junk = st.binary(max_size=4) | st.text('/|-<>,;#:"\t\n 10AS♠', max_size=4).map(str.encode)
    return content[:start] + draw(junk) + content[start + draw(st.integers(0, 6)) :]


@settings(max_examples=200)
@given(st.binary() | damaged_files(), st.sampled_from([read_deals, read_positions]))
def test_any_bytes_give_real_positions_or_a_one_line_complaint(content, reader):
    try:
        positions = reader(HARD, content)
    except DealFileError as error:
        complaints = [str(error)]
    else:
        complaints = []
        for position in positions:
            check_position(position)
            assert read(str(position), reader) == [str(position)]
    assert all(text.isprintable() and len(text) < 300 for text in complaints)


@settings(max_examples=30)
@given(st.permutations(DECK), st.sampled_from(list(VARIANTS.values())), st.sampled_from([*SAVINGS]))
def test_any_deal_reads_back_however_it_is_saved(deck, variant, saving):
    deal = str(deal_out(variant, deck))
    assert read(SAVINGS[saving](deal + "\n"), variant=variant) == [deal]
