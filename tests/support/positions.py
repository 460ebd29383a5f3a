"""The labelled positions in tests/data, and a few small ones made for a purpose."""

from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
# The variants that have files of labelled positions.
LABELLED_VARIANTS = sorted(file.name.split("-")[0] for file in DATA.glob("positions/*-deals.tsv"))
# A winnable deal with odds of about 5%, of which 5H-2 keeps none and 8C-6 all.
RUSSIAN_TRAP = (
    "QH / 2S | QD 4H TH 8H 6H / 6S 4D | 9S 5H 2D KS 7D / 9H TC TS | 5D 7C TD AS 3D / "
    "4S 5S 9D 6D | AC 3S 3C 2H 4C / 8S JH QC AH 7H | 2C QS 5C KH 9C / "
    "AD JC KD 6C 7S 3H | JD 8C JS 8D KC"
)


def labelled(name: str, label: str | None = None) -> list[str]:
    """The positions of a file such as "kings-deals", all or those with one label."""
    rows = (DATA / "positions" / f"{name}.tsv").read_text().splitlines()
    return [text for text, found in (row.split("\t") for row in rows) if label in (None, found)]


# Classic Yukon. KS-1 turns up the Queen of spades, and then auto complete wins.
ONE_TURN_FROM_HOME = "- / QS | KS / KH / KD / KC / - / -"

# Classic Yukon. The only move is the red Queen, back and forth between the black Kings.
CIRCLING = "KC QD / KS / KD / TS TH JS 9C QC 9H QS | KH / JH / JD / QH 9D 9S TC JC | TD"

# Classic Yukon. The only move is TC-1, and there is none after it.
ONE_MOVE_FROM_STUCK = (
    "JD QD QS | JH / JC / TH QC | KC / 9D 9S | KD / JS / QH 9C | KS / TS TD 9H KH | TC"
)

# Classic Yukon. Either King may take the empty pile, and only the one that lies on the Six wins.
A_GUESS = "6C | KS / 9C | KC / - / 7C / 8C / JC TC / QS QC"
THE_OTHER_WAY = "9C | KS / 6C | KC / - / 7C / 8C / JC TC / QS QC"


def run_of(king_suit: str, other_suit: str) -> str:
    """A finished run of Yukon Kings."""
    return " ".join(
        rank + (other_suit if index % 2 else king_suit)
        for index, rank in enumerate("KQJT98765432A")
    )


def face_down_cards(position: str) -> set[str]:
    return {card for pile in position.split("/") for card in pile.rpartition("|")[0].split()}
