from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from games import engine
from games.management.positions import PositionsCommand
from games.rules import Position


def samples(text: str) -> int:
    value = int(text)
    if not 0 < value <= engine.MOST_SAMPLES:
        raise ArgumentTypeError(f"must be from 1 to {engine.MOST_SAMPLES}")
    return value


class Command(PositionsCommand):
    help = (
        "Prints a JSON line for each position in a file: the share of arrangements of its "
        "face-down cards in which it can be won, and that share after each move."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--samples", type=samples, default=200, help="arrangements to try (default 200)"
        )
        parser.add_argument("--seed", type=int, default=0, help="chooses them (default 0)")

    def answer(self, position: Position, options: dict[str, Any]) -> object:
        found = engine.odds(position, samples=options["samples"], seed=options["seed"], plain=True)
        return engine.odds_json(found)
