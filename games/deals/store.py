"""Makes, solves and finds stored deals, and records who has seen their cards."""

import hashlib
import re
import secrets
import struct
import uuid
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from config.base.errors import not_found
from config.base.sql import first_row
from games import engine
from games.models import Deal, Sighting, Verdict
from games.rules import DECK, VARIANTS, Position, deal_out
from games.rules.position import dealt_face_down

# Another shuffle is cheaper than a long search of this one.
NODES_PER_SHUFFLE = 5000
MAX_SHUFFLES = 5000

CODE = re.compile(r"[a-z0-9]+")


def shuffle(variant: str) -> Position:
    """One read of the system's randomness, as a winnable deal may take hundreds of shuffles."""
    keys = struct.unpack(f"{len(DECK)}Q", secrets.token_bytes(8 * len(DECK)))
    return deal_out(VARIANTS[variant], [card for _, card in sorted(zip(keys, DECK, strict=True))])


def fingerprint(position: Position) -> uuid.UUID:
    digest = hashlib.sha256(f"{position.variant.name} {position}".encode()).digest()
    return uuid.UUID(bytes=digest[:16])


def fingerprints_in_every_variant(deal: Deal) -> list[uuid.UUID]:
    """The fingerprints of the deal and its twins: the same cards, dealt for another variant."""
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
        finding = engine.solve(position, nodes=NODES_PER_SHUFFLE)
        if finding.verdict != Verdict.WINNABLE:
            continue
        graded = engine.grade(position)
        if not grade or graded[0] in (grade, ""):
            deal = new_deal(position, Deal.Source.POOL)
            deal.verdict = finding.verdict
            deal.line = line_text(finding)
            deal.grade, deal.win_share = graded
            deal.fair = deal.fair_tested = not any(position.face_down)
            return deal
    raise RuntimeError(f"No winnable {grade} {variant} deal in {MAX_SHUFFLES} shuffles.")


def line_text(finding: engine.Finding) -> str:
    return " ".join(map(str, finding.line))


def shared_deal(code: str, deals: QuerySet[Deal] | None = None) -> Deal:
    """The deal with this code. Secret and offline deals get the same 404 as unknown codes."""
    public = Q(secret_until=None) | Q(secret_until__lte=timezone.now())
    deals = Deal.objects.all() if deals is None else deals
    deals = deals.exclude(source=Deal.Source.OFFLINE)
    deal = deals.filter(public, code=code).first() if CODE.fullmatch(code) else None
    if deal is None:
        raise not_found(gettext("No deal has this code."))
    return deal


def record_sightings(player_id: int, deal_ids: Iterable[int]) -> None:
    sightings = [Sighting(deal_id=deal_id, player_id=player_id) for deal_id in deal_ids]
    Sighting.objects.bulk_create(sightings, ignore_conflicts=True)


def has_seen(player_id: int, deal: Deal) -> bool:
    """Whether this player has seen its cards, in this variant or another."""
    # Every start and win on a board asks, and few players have any sighting.
    if not first_row("SELECT 1 FROM games_sighting WHERE player_id = %s LIMIT 1", player_id):
        return False
    twins = Q(deal=deal) | Q(deal__fingerprint__in=fingerprints_in_every_variant(deal))
    return Sighting.objects.filter(twins, player_id=player_id).exists()


def secret_fingerprints() -> set[UUID]:
    """The fingerprints of every board that has not closed, and of its twins."""
    secret = Deal.objects.filter(secret_until__gt=timezone.now())
    return {found for deal in secret for found in fingerprints_in_every_variant(deal)}


def is_guarded(deal: Deal) -> bool:
    """Whether its cards are those of a board that has not closed."""
    return deal.is_secret() or twins_of(deal).filter(secret_until__gt=timezone.now()).exists()
