from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.ops.backups import write_backup


class Command(BaseCommand):
    help = "Writes everything in the database to one file, while the site keeps running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as yukon.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not connection.introspection.table_names():
            raise CommandError("The database is empty. Check DATABASE_URL and YUKON_DATA_DIR.")
        try:
            rows = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {rows:,} rows to {file}.")
