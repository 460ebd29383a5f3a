import json
import math
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import engine
from games.deals.files import DealFileError, read_file, read_positions
from games.rules import VARIANTS


def seconds(text: str) -> float:
    value = float(text)
    if not 0 < value < math.inf:
        raise ArgumentTypeError("must be more than 0")
    return value


class Command(BaseCommand):
    help = "Prints a JSON line with the verdict and a winning line for each position in a file."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--variant", required=True, choices=VARIANTS)
        parser.add_argument("--seconds", type=seconds, default=1.0, help="for each position")
        parser.add_argument("file", help="a file of positions, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            positions = read_positions(VARIANTS[options["variant"]], read_file(options["file"]))
        except DealFileError as error:
            raise CommandError(error) from None
        for position in positions:
            finding = engine.solve(position, options["seconds"])
            answer = {
                "verdict": finding.verdict,
                "line": [str(move) for move in finding.line],
                "nodes": finding.nodes,
                "ms": round(finding.ms, 3),
            }
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()
