"""Two deals, and the ways in which people save and lay them out."""

import csv
import io
import re
from itertools import zip_longest

import pytest

from games.deals.files import DealFileError, read_deals
from games.rules import VARIANTS
from tests.support.positions import DATA

DEALS = [
    "3D / JD | AS QH TD 7D 8C / 2D 7C | AH 4H 4S 6D TC / 9H 5H 5S | 3C AC TH 8S 6S"
    " / JC KD AD 3H | 4C 4D 8H 8D 9C / 5D KC QC 2S 9D | 5C 7S 2C QS 2H"
    " / 7H 9S KH KS QD JS | TS 3S JH 6C 6H",
    "7C / 4C | KH 5C 3H 8S JD / 5H AH | 6S TC 3S 4S 9D / QC 7S 2S | 7D TS JH 4H 2H"
    " / 5D 2C KD 6C | 8C AD TD KS QD / 2D QH JS 9C 6H | AC 4D KC 6D 3D"
    " / 7H 9S 5S 3C JC TH | 9H QS 8H 8D AS",
]
OURS = "\n".join(DEALS) + "\n"
BOARDS = [(DATA / "deal-files" / f"pysol-{number}.txt").read_text() for number in (1, 24)]
PYSOL = "\n".join(BOARDS)
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


def read(content, reader=read_deals, variant=VARIANTS["hard"]):
    content = content.encode() if isinstance(content, str) else content
    return [str(position) for position in reader(variant, content)]


def complaint(content, reader=read_deals):
    with pytest.raises(DealFileError) as caught:
        read(content, reader)
    return str(caught.value)


def each_card(text, spell):
    return re.sub(r"(10|[2-9TJQKA])([CDHS])", lambda card: spell(*card.groups()), text)


def between_cards(text, separator):
    return re.sub(r"(?<=[CDHS>]) (?=[\w<])", separator, text)


def spreadsheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def downwards(position):
    """The rows of a table as a player sees it, with face-down cards in PySol's brackets."""
    piles = (pile.rpartition("|") for pile in position.split(" / "))
    columns = ([f"<{card}>" for card in down.split()] + up.split() for down, _, up in piles)
    return [list(row) for row in zip_longest(*columns, fillvalue="")]


def lined_up(rows):
    return "".join("".join(f"{word:8}" for word in row).rstrip() + "\n" for row in rows)


SAVINGS = {
    "clean": lambda text: text,
    "10 for T": lambda text: text.replace("T", "10"),
    "lower case": str.lower,
    "suit symbols": lambda text: each_card(text, lambda rank, suit: rank + SYMBOLS[suit]),
    "emoji suits": lambda text: each_card(text, lambda rank, suit: f"{rank}{SYMBOLS[suit]}\ufe0f"),
    "suit first": lambda text: each_card(text, lambda rank, suit: SYMBOLS[suit] + rank),
    "commas": lambda text: between_cards(text, ","),
    "commas and spaces": lambda text: between_cards(text, " , "),
    "a comma for every space": lambda text: text.replace(" ", ","),
    "a tab for every space": lambda text: text.replace(" ", "\t"),
    "extra spaces": lambda text: text.replace(" ", "   ").replace("\n", "  \n  "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "no spaces at marks": lambda text: re.sub(r" ?([/|<>]) ?", r"\1", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n,,,\n"),
    "comments": lambda text: "# AS KS QS\n" + text.replace("\n", " # not 2H, or 3H\n"),
    "text after a tab": lambda text: re.sub(r"(?<=\S)\n", "\twinnable\n", text),
    "a title": lambda text: "My deals, as played 12/03/2026 (Ad hoc)\n" + text,
    "a code fence": lambda text: f"```text\n{text}```\n",
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "a Windows title": lambda text: f"Donnes préférées\n{text}".encode("cp1252"),
}
PILES = [deal.split(" / ") for deal in DEALS]
SHUFFLED = (6, 0, 2, 1, 5, 3, 4)
NAMED = [["id", "name", "position", "notes"]] + [
    [number, f"Game #{number}", deal, "easy, really\nor not"] for number, deal in enumerate(DEALS)
]
HEADER = [f"Pile {n}" for n in range(1, 8)]
GRIDS = [downwards(deal) for deal in DEALS]
LAYOUTS = {
    "downwards": spreadsheet(GRIDS[0] + GRIDS[1]),
    "downwards under headers": spreadsheet([HEADER, *GRIDS[0], [], HEADER, *GRIDS[1]]),
    "downwards in another order, with row numbers": spreadsheet(
        [["Row", *(HEADER[n] for n in SHUFFLED)]]
        + [[at, *(row[n] for n in SHUFFLED)] for grid in GRIDS for at, row in enumerate(grid)]
    ),
    "downwards, lined up with spaces": lined_up([HEADER, *GRIDS[0], [], *GRIDS[1]]),
    "downwards, with the gaps left out": "".join(
        " ".join(filter(None, row)) + "\n" for row in GRIDS[0] + GRIDS[1]
    ),
    "downwards in Markdown": "".join(
        f"| {' | '.join(row)} |\n" for row in [HEADER, ["---"] * 7, *GRIDS[0], *GRIDS[1]]
    ),
    "downwards, then across": spreadsheet(GRIDS[0]) + BOARDS[1],
    "a name of two lines": spreadsheet([NAMED[0], *([1, "A\nB", deal, 2] for deal in DEALS)]),
    "a preamble, sections and a repeated header": spreadsheet(
        [["Saved", "by Ann", "", ""], NAMED[0], NAMED[1], ["Week 2", "", "", ""], *NAMED[::2]]
    ),
    "a column among others": spreadsheet(NAMED),
    "semicolons": "sep=;\n" + spreadsheet(NAMED, delimiter=";", quoting=csv.QUOTE_ALL),
    "a pile in each column": spreadsheet([[f"Pile {n}" for n in range(1, 8)], *PILES]),
    "piles in another order": spreadsheet(
        [["Round 1", *(f"Pile {n + 1}" for n in SHUFFLED)]]
        + [["Mine", *(row[n] for n in SHUFFLED)] for row in PILES]
    ),
    "a header of numbers, then the notation": spreadsheet(
        [range(6, -1, -1), PILES[0][::-1], [DEALS[1]]], delimiter=";"
    ),
    "labelled lines in another order": "".join(
        f"Pile {n + 1}: {row[n]}\n" for row in PILES for n in SHUFFLED
    ),
    "numbered rows in another order": spreadsheet(
        [n + 1, row[n]] for row in PILES for n in SHUFFLED
    ),
    "a long note after a tab": OURS.replace("\n", "\t" + "9S-6 " * 5000 + "\n"),
    "a long run of spaces": OURS.replace("\n", " " * 20_000 + "\n"),
    "pasted from a spreadsheet": spreadsheet([["Mine", *row] for row in PILES], delimiter="\t"),
    "commas in quoted piles": spreadsheet(
        [[between_cards(pile, ", ") for pile in row] for row in PILES]
    ),
    "a card in each cell": spreadsheet((row.split() + [""] * 11)[:11] for row in PYSOL.split("\n")),
    "a board in one cell": spreadsheet([[1, BOARDS[0].strip()], [2, BOARDS[1].strip()]]),
    "boards without a gap": "".join(BOARDS),
    "a title for each board": f"Game #1\n{BOARDS[0]}Game #24\n{BOARDS[1]}",
    "a title for each position": f"Monday\n{DEALS[0]}\nTuesday\n{DEALS[1]}",
    "labels": f"Deal 1: {DEALS[0]}\n2. {DEALS[1]}",
    "both notations": BOARDS[0] + DEALS[1],
    "two files joined": b"".join(board.encode("utf-8-sig") for board in BOARDS),
}
