import math
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from games import engine
from games.management.positions import PositionsCommand
from games.rules import Position


def seconds(text: str) -> float:
    value = float(text)
    if not 0 < value < math.inf:
        raise ArgumentTypeError("must be more than 0")
    return value


class Command(PositionsCommand):
    help = "Prints a JSON line with the verdict and a winning line for each position in a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seconds", type=seconds, default=1.0, help="for each position")

    def answer(self, position: Position, options: dict[str, Any]) -> object:
        finding = engine.solve(position, options["seconds"])
        return {
            "verdict": finding.verdict,
            "line": [str(move) for move in finding.line],
            "nodes": finding.nodes,
            "ms": round(finding.ms, 3),
        }
