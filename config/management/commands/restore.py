from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from config.ops.backups import restore_backup


class Command(BaseCommand):
    help = "Fills a database that nobody has played on from a backup, and migrates it."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `yukon backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Restored {restore_backup(file):,} rows from {file}.")
        self.stdout.write("The site's accounts are now those of the backup.")
