import json
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import engine
from games.deals.files import DealFileError, read_file, read_positions
from games.rules import VARIANTS


def samples(text: str) -> int:
    value = int(text)
    if not 0 < value <= engine.MOST_SAMPLES:
        raise ArgumentTypeError(f"must be from 1 to {engine.MOST_SAMPLES}")
    return value


class Command(BaseCommand):
    help = (
        "Prints a JSON line for each position in a file: the share of arrangements of its "
        "face-down cards in which it can be won, and that share after each move."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--variant", required=True, choices=VARIANTS)
        parser.add_argument(
            "--samples", type=samples, default=200, help="arrangements to try (default 200)"
        )
        parser.add_argument("--seed", type=int, default=0, help="chooses them (default 0)")
        parser.add_argument("file", help="a file of positions, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            positions = read_positions(VARIANTS[options["variant"]], read_file(options["file"]))
        except DealFileError as error:
            raise CommandError(error) from None
        for position in positions:
            found = engine.odds(
                position, samples=options["samples"], seed=options["seed"], plain=True
            )
            self.stdout.write(json.dumps(engine.odds_json(found)))
            self.stdout.flush()
