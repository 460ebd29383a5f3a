import math
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from datetime import date
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.base import heartbeat
from daily import days
from daily.boards.store import DAYS_AHEAD, ensure_boards
from daily.models import Board
from games.deals import batches, fairness
from games.deals.batches import export_lines, import_deals
from games.deals.files import DealFileError, read_file
from games.deals.store import find_winnable
from games.engine import GRADED_VARIANTS
from games.models import Batch, Deal, Grade
from games.rules import VARIANTS

SECONDS_WITHOUT_A_WORKER = 10
MOST_DEALS = 10_000


def day(text: str) -> date:
    try:
        return days.today() if text == "today" else date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not `today` or a date such as 2027-01-31") from None


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_DEALS:
        raise ArgumentTypeError(f"must be a whole number from 1 to {MOST_DEALS:,}, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Generates deals, imports them from a file, or prints the stored ones."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        generating = verbs.add_parser("generate", help="store new winnable deals and print them")
        generating.add_argument("--variant", required=True, choices=VARIANTS)
        generating.add_argument("--count", required=True, type=count)
        generating.add_argument("--grade", choices=Grade.values, help="`hard` is shown as Fierce")
        generating.add_argument("--fair", action="store_true", help="deals that need no guess")
        importing = verbs.add_parser("import", help="store a file's deals and have them solved")
        importing.add_argument("--variant", required=True, choices=VARIANTS)
        importing.add_argument("file", help="a file of deals, or - for standard input")
        exporting = verbs.add_parser("export", help="print the stored deals that are no secret")
        exporting.add_argument("--variant", required=True, choices=VARIANTS)
        exporting.add_argument("--date", type=day, help="that day's board alone: ISO or `today`")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["verb"] == "generate":
            self._generate(options["variant"], options["count"], options["grade"], options["fair"])
        elif options["verb"] == "import":
            self._import(options["variant"], options["file"])
        elif options["date"]:
            self.stdout.write(self._board(options["date"], options["variant"]).deal.position)
        else:
            for line in export_lines(Deal.objects.filter(variant=options["variant"])):
                self.stdout.write(line)

    def _generate(self, variant: str, count: int, grade: str | None, fair: bool) -> None:
        """Each is stored before it is printed, so Ctrl-C loses none that was shown."""
        if grade and variant not in GRADED_VARIANTS:
            raise CommandError(f"The {variant} variant has no grades. Leave out --grade.")
        for _ in range(count):
            deal = fairness.find_fair(variant, grade or "", math.inf) if fair else None
            deal = deal or find_winnable(variant, grade or "")
            deal.source = Deal.Source.GENERATED
            deal.save()
            self.stdout.write(deal.position)
            self.stdout.flush()

    def _import(self, variant: str, file: str) -> None:
        try:
            imported = import_deals(variant, read_file(file))
        except DealFileError as error:
            raise CommandError(f"{error} Nothing was stored.") from None
        self.stdout.write(str(imported))
        if imported.batch is None:
            return
        if heartbeat.is_alive("bulk"):
            self.stdout.write("A worker is solving them. The admin shows its progress.")
        else:
            self.stdout.write("No worker is running, so they are being solved here.")
            self.stdout.flush()
            self._solve_here(imported.batch)

    def _solve_here(self, batch: Batch) -> None:
        deadline = time.monotonic() + SECONDS_WITHOUT_A_WORKER
        for deal in batch.deals.order_by("pk"):
            if time.monotonic() > deadline:
                break
            batches.solve_pending(deal)
        verdicts = Counter(batch.deals.order_by("-verdict").values_list("verdict", flat=True))
        left = verdicts.pop("", 0)
        if found := [f"{count:,} {verdict}" for verdict, count in verdicts.items()]:
            self.stdout.write(", ".join(found) + ".")
        if left:
            self.stdout.write(f"{left:,} will be solved by a worker once the site is running.")

    def _board(self, day: date, variant: str) -> Board:
        if 0 <= (day - days.today()).days <= DAYS_AHEAD:
            ensure_boards(day)
        board = Board.objects.filter(date=day, variant=variant).first()
        if board is None:
            raise CommandError(f"{day} has no {variant} board.")
        return board
