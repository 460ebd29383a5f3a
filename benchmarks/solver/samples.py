"""The positions that the benchmarks run on."""

import random
from collections.abc import Iterator

from games.rules import DECK, VARIANTS, Position, deal_out, parse_position
from tests.support.positions import DATA

FOLDER = DATA / "positions"


def labelled(name: str) -> list[tuple[Position, str]]:
    """The rows of a file such as "kings-deals": a position, and "winnable" or "lost"."""
    variant = VARIANTS[name.split("-")[0]]
    rows = (row.split("\t") for row in (FOLDER / f"{name}.tsv").read_text().splitlines())
    return [(parse_position(variant, text), label) for text, label in rows]


def shuffles(variant: str, seed: int) -> Iterator[Position]:
    chance = random.Random(f"{variant} {seed}")
    while True:
        yield deal_out(VARIANTS[variant], chance.sample(DECK, len(DECK)))
