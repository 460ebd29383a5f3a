"""Stores the deals of a file, all or none, and writes stored deals out again."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from games.deals import batches
from games.deals.files import read_deals
from games.deals.making import new_deal
from games.models import Batch, Deal
from games.rules import VARIANTS

SECONDS_PER_DEAL = 2.0


@dataclass(frozen=True)
class Import:
    deal_ids: list[int]
    """Each deal of the file, new or not."""
    new: int
    known: int
    repeated: int
    batch: Batch | None

    def __str__(self) -> str:
        sentences = [f"Imported {self.new:,} new {'deal' if self.new == 1 else 'deals'}."]
        if self.known:
            sentences.append(f"{self.known:,} {_was(self.known)} already stored.")
        if self.repeated:
            sentences.append(
                f"{self.repeated:,} {_was(self.repeated)} already in the file, and skipped."
            )
        return " ".join(sentences)


def _was(count: int) -> str:
    return "was" if count == 1 else "were"


def import_deals(variant: str, content: bytes) -> Import:
    """Raises DealFileError, having stored nothing, if any part of the file is wrong."""
    positions = read_deals(VARIANTS[variant], content)
    deals = [new_deal(position, Deal.Source.IMPORTED) for position in dict.fromkeys(positions)]
    stored = Deal.objects.filter(fingerprint__in=[deal.fingerprint for deal in deals])
    with transaction.atomic():
        Deal.objects.bulk_create(deals, ignore_conflicts=True)
        # Codes are random, so they tell our rows from those of an earlier or racing import.
        ids = dict(stored.values_list("code", "pk"))
        new_ids = [ids[deal.code] for deal in deals if deal.code in ids]
        batch = None
        if new_ids:
            batch = batches.solve(Batch.Kind.IMPORT, new_ids, SECONDS_PER_DEAL, variant)
    return Import(
        deal_ids=list(ids.values()),
        new=len(new_ids),
        known=len(deals) - len(new_ids),
        repeated=len(positions) - len(deals),
        batch=batch,
    )


def exportable(deals: QuerySet[Deal]) -> QuerySet[Deal]:
    """A player's own position may be from mid-game, and would not read back as a deal."""
    return deals.exclude(source=Deal.Source.CUSTOM).order_by("pk")


def export_lines(deals: QuerySet[Deal]) -> Iterator[str]:
    return exportable(deals).values_list("position", flat=True).iterator()
