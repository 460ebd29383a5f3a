"""Generates, imports and solves deals for staff. The database holds what is left to do."""

import secrets
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from celery import shared_task
from django.db import transaction
from django.db.models import F, Func, OuterRef, QuerySet, Subquery

from config.base.jobs import enqueue, work_in_turns
from games import engine
from games.deals.fairness import find_fair
from games.deals.files import read_deals
from games.deals.store import find_winnable, line_text, new_deal, secret_fingerprints
from games.models import Batch, Deal, Verdict
from games.rules import VARIANTS

FAIR_SEARCH_SECONDS = 0.5

IMPORT_SOLVE_SECONDS = 2.0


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
    """Annotate `stored` and `unsolved`. Subqueries run only for the rows of one page."""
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
    enqueue(generate_deals)
    return batch


def generate_next() -> bool:
    """False if no batch is short of a deal. Fair batches are slow, so they go last."""
    if batch := Batch.objects.filter(to_make__gt=0).order_by("fair", "pk").first():
        generate_one(batch)
    return batch is not None


def generate_one(batch: Batch) -> None:
    """Add a deal to the batch, if one is found in time. A fair one may take many calls."""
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


def request_solve(deal_ids: list[int], seconds: float) -> None:
    """Have a worker solve these deals, unless they are settled already."""
    unsettled = Deal.objects.filter(pk__in=deal_ids, verdict__in=["", Verdict.UNKNOWN])
    if unsettled.update(pending_seconds=seconds):
        enqueue(solve_pending_deals)


def solve_next_pending() -> bool:
    """False if no deal is waiting. Workers pick from the oldest at random, so they rarely meet."""
    oldest = list(Deal.objects.filter(pending_seconds__isnull=False).order_by("pk")[:10])
    if oldest:
        solve_pending(secrets.choice(oldest))
    return bool(oldest)


def solve_pending(deal: Deal) -> None:
    finding = engine.solve(deal.start, deal.pending_seconds or 0)
    winnable = finding.verdict == Verdict.WINNABLE
    grade, win_share = engine.grade(deal.start) if winnable else ("", None)
    all_seen = winnable and not any(deal.start.face_down)
    # If a larger budget was asked for meanwhile, that request stands.
    Deal.objects.filter(pk=deal.pk, pending_seconds=deal.pending_seconds).update(
        verdict=finding.verdict,
        line=line_text(finding),
        grade=grade,
        win_share=win_share,
        fair=all_seen,
        fair_tested=all_seen,
        pending_seconds=None,
    )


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
            batch = solve(Batch.Kind.IMPORT, new_ids, IMPORT_SOLVE_SECONDS, variant)
    return Import(
        deal_ids=list(ids.values()),
        new=len(new_ids),
        known=len(deals) - len(new_ids),
        repeated=len(positions) - len(deals),
        batch=batch,
    )


def exportable(deals: QuerySet[Deal]) -> QuerySet[Deal]:
    """Leave out players' own positions, which may be mid-game and could not be imported."""
    return deals.exclude(source=Deal.Source.CUSTOM).order_by("pk")


def export_lines(deals: QuerySet[Deal]) -> Iterator[str]:
    """Without boards that have not closed and races that are on, since files get passed on."""
    secret = secret_fingerprints()
    rows = exportable(deals).values_list("position", "fingerprint").iterator()
    return (position for position, fingerprint in rows if fingerprint not in secret)


@shared_task
def solve_pending_deals() -> None:
    work_in_turns(solve_pending_deals, solve_next_pending)


@shared_task
def generate_deals() -> None:
    work_in_turns(generate_deals, generate_next)
