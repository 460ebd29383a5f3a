"""Makes deals, and records what the solver finds out about them."""

import hashlib
import secrets
import uuid

from django.db.models import QuerySet

from config.base.jobs.queueing import enqueue
from games import solving
from games.models import Deal, Verdict
from games.rules import DECK, VARIANTS, Position, deal_out
from games.rules.position import dealt_face_down

# Another shuffle is cheaper than a long search of this one.
NODES_PER_SHUFFLE = 5000
MAX_SHUFFLES = 5000


def shuffle(variant: str) -> Position:
    return deal_out(VARIANTS[variant], secrets.SystemRandom().sample(DECK, len(DECK)))


def fingerprint(position: Position) -> uuid.UUID:
    digest = hashlib.sha256(f"{position.variant.name} {position}".encode()).digest()
    return uuid.UUID(bytes=digest[:16])


def fingerprints_in_every_variant(deal: Deal) -> list[uuid.UUID]:
    """Those of the deal and its twins: the same cards, dealt for another variant."""
    piles = deal.start.piles
    return [fingerprint(Position(each, piles, dealt_face_down(each))) for each in VARIANTS.values()]


def twins_of(deal: Deal) -> QuerySet[Deal]:
    """The stored deals with these cards, in any variant."""
    return Deal.objects.filter(fingerprint__in=fingerprints_in_every_variant(deal))


def new_deal(position: Position, source: Deal.Source) -> Deal:
    """An unsaved deal."""
    return Deal(
        variant=position.variant.name,
        position=str(position),
        fingerprint=None if source == Deal.Source.CUSTOM else fingerprint(position),
        source=source,
    )


def find_winnable(variant: str, grade: str = "") -> Deal:
    """Shuffle until a deal is proved winnable, and return it unsaved. Not for a transaction.

    A variant that has no grades ignores `grade`.
    """
    for _ in range(MAX_SHUFFLES):
        position = shuffle(variant)
        finding = solving.solve(position, nodes=NODES_PER_SHUFFLE)
        if finding.verdict != Verdict.WINNABLE:
            continue
        graded = solving.grade(position)
        if not grade or graded[0] in (grade, ""):
            deal = new_deal(position, Deal.Source.POOL)
            deal.verdict = finding.verdict
            deal.line = _line_text(finding)
            deal.grade, deal.win_share = graded
            deal.fair = deal.fair_tested = not any(position.face_down)
            return deal
    raise RuntimeError(f"No winnable {grade} {variant} deal in {MAX_SHUFFLES} shuffles.")


def request_solve(deal_ids: list[int], seconds: float) -> None:
    """Have a worker solve these deals, unless they are settled already."""
    unsettled = Deal.objects.filter(pk__in=deal_ids, verdict__in=["", Verdict.UNKNOWN])
    if unsettled.update(pending_seconds=seconds):
        enqueue("games.tasks.solve_pending_deals")


def solve_next_pending() -> bool:
    """False if no deal is waiting. Workers pick from the oldest at random, so they rarely meet."""
    oldest = list(Deal.objects.filter(pending_seconds__isnull=False).order_by("pk")[:10])
    if oldest:
        solve_pending(secrets.choice(oldest))
    return bool(oldest)


def solve_pending(deal: Deal) -> None:
    finding = solving.solve(deal.start, deal.pending_seconds or 0)
    winnable = finding.verdict == Verdict.WINNABLE
    grade, win_share = solving.grade(deal.start) if winnable else ("", None)
    all_seen = winnable and not any(deal.start.face_down)
    # If a larger budget was asked for meanwhile, that request stands.
    Deal.objects.filter(pk=deal.pk, pending_seconds=deal.pending_seconds).update(
        verdict=finding.verdict,
        line=_line_text(finding),
        grade=grade,
        win_share=win_share,
        fair=all_seen,
        fair_tested=all_seen,
        pending_seconds=None,
    )


def request_hints(deal: Deal) -> None:
    """Have a worker store the opening hints of a saved deal that many will play."""
    Deal.objects.filter(pk=deal.pk).update(hints_pending=True)
    enqueue("games.tasks.prepare_hints", deal.pk)


def _line_text(finding: solving.Finding) -> str:
    return " ".join(map(str, finding.line))
