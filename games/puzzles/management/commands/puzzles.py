from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand

from games.puzzles.mining import mine
from games.puzzles.models import PUZZLE_VARIANTS


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be 1 or more")
    return int(text)


class Command(BaseCommand):
    help = "Makes puzzles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        generate = parser.add_subparsers(dest="verb", required=True).add_parser(
            "generate", help="store new puzzles, and print each position with its face-down cards"
        )
        generate.add_argument("--variant", required=True, choices=PUZZLE_VARIANTS)
        generate.add_argument("--count", required=True, type=count)

    def handle(self, *args: Any, **options: Any) -> None:
        for _ in range(options["count"]):
            puzzle = mine(options["variant"])
            assert puzzle
            puzzle.save()
            self.stdout.write(puzzle.position)
            self.stdout.flush()
