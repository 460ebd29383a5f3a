"""The labelled positions in tests/data, and a few small ones made for a purpose."""

from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


def labelled(name, label=None):
    """The positions of a file such as "kings-deals", all or those with one label."""
    rows = (DATA / "positions" / f"{name}.tsv").read_text().splitlines()
    return [text for text, found in (row.split("\t") for row in rows) if label in (None, found)]


# Classic Yukon. KS-1 turns up the Queen of spades, and then auto complete wins.
ONE_TURN_FROM_HOME = "- / QS | KS / KH / KD / KC / - / -"
