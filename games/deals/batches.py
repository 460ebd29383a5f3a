"""Long work that staff ask for. The database holds what is left, so any worker can carry on."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Func, OuterRef, QuerySet, Subquery

from config.base.jobs.queueing import enqueue
from games.deals.fairness import find_fair
from games.deals.making import find_winnable, request_solve
from games.models import Batch, Deal

FAIR_SEARCH_SECONDS = 0.5


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    is_working: bool
    was_stopped: bool

    @property
    def state(self) -> str:
        if self.is_working:
            return "Working"
        return "Stopped" if self.was_stopped else "Finished"


def with_counts(batches: QuerySet[Batch]) -> QuerySet[Batch]:
    """As subqueries, which run only for the rows of one page."""
    stored = Batch.deals.through.objects.filter(batch=OuterRef("pk"))
    unsolved = stored.filter(deal__pending_seconds__isnull=False)
    count = Func("pk", function="COUNT")
    return batches.annotate(
        stored=Subquery(stored.values(count=count)), unsolved=Subquery(unsolved.values(count=count))
    )


def progress_of(batch: Batch) -> Progress:
    """For a batch from `with_counts`."""
    stored, unsolved = vars(batch)["stored"], vars(batch)["unsolved"]
    undone = batch.left_undone
    # Deals that a stopped batch left may be waiting again, for a later one.
    is_working = bool(unsolved or batch.to_make) and not undone
    if batch.kind == Batch.Kind.GENERATE:
        return Progress(stored, stored + batch.to_make + undone, is_working, bool(undone))
    return Progress(stored - (undone or unsolved), stored, is_working, bool(undone))


def work_left() -> int:
    """How many deals wait to be made or solved."""
    to_make = Batch.objects.filter(to_make__gt=0).values_list("to_make", flat=True)
    return sum(to_make) + Deal.objects.filter(pending_seconds__isnull=False).count()


def generate(variant: str, grade: str, count: int, fair: bool = False) -> Batch:
    batch = Batch.objects.create(
        kind=Batch.Kind.GENERATE, variant=variant, grade=grade, fair=fair, to_make=count
    )
    enqueue("games.tasks.generate_deals")
    return batch


def generate_next() -> bool:
    """False if no batch is short of a deal. Fair batches are slow, so they go last."""
    if batch := Batch.objects.filter(to_make__gt=0).order_by("fair", "pk").first():
        generate_one(batch)
    return batch is not None


def generate_one(batch: Batch) -> None:
    """A fair deal may take many calls."""
    if not batch.fair:
        deal = find_winnable(batch.variant, batch.grade)
    elif found := find_fair(batch.variant, batch.grade, time.monotonic() + FAIR_SEARCH_SECONDS):
        deal = found
    else:
        return
    deal.source = Deal.Source.GENERATED
    with transaction.atomic():
        # Counted and stored together, so that two workers on one batch cannot overshoot.
        if Batch.objects.filter(pk=batch.pk, to_make__gt=0).update(to_make=F("to_make") - 1):
            deal.save()
            batch.deals.add(deal)


@transaction.atomic
def solve(kind: Batch.Kind, deal_ids: Sequence[int], seconds: float, variant: str = "") -> Batch:
    batch = Batch.objects.create(kind=kind, variant=variant)
    batch.deals.add(*deal_ids)
    request_solve(list(deal_ids), seconds)
    return batch


@transaction.atomic
def stop(batch: Batch) -> None:
    """What is done stays. A deal left unsolved can be solved again."""
    unsolved = batch.deals.filter(pending_seconds__isnull=False).update(pending_seconds=None)
    left = F("left_undone") + F("to_make") + unsolved
    Batch.objects.filter(pk=batch.pk).update(left_undone=left, to_make=0)
