"""The base of the commands that print a JSON line for each position in a file."""

import json
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.deals.files import DealFileError, read_file, read_positions
from games.rules import VARIANTS, Position


class PositionsCommand(BaseCommand, ABC):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--variant", required=True, choices=VARIANTS)
        parser.add_argument("file", help="a file of positions, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            positions = read_positions(VARIANTS[options["variant"]], read_file(options["file"]))
        except DealFileError as error:
            raise CommandError(error) from None
        for position in positions:
            self.stdout.write(json.dumps(self.answer(position, options)))
            self.stdout.flush()

    @abstractmethod
    def answer(self, position: Position, options: dict[str, Any]) -> object: ...
