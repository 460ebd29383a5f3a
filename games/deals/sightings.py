"""Which deals staff may look at freely, and who has looked.

The same cards in another variant give a deal away just as well, so twins count throughout.
"""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games.deals.making import fingerprints_in_every_variant, twins_of
from games.models import Deal, Sighting


def record(player_id: int, deal_ids: Iterable[int]) -> None:
    sightings = [Sighting(deal_id=deal_id, player_id=player_id) for deal_id in deal_ids]
    Sighting.objects.bulk_create(sightings, ignore_conflicts=True)


def has_seen(player_id: int, deal: Deal) -> bool:
    twins = Q(deal=deal) | Q(deal__fingerprint__in=fingerprints_in_every_variant(deal))
    return Sighting.objects.filter(twins, player_id=player_id).exists()


def secret_fingerprints() -> set[UUID]:
    """Those of every board that has not closed, and of its twins."""
    secret = Deal.objects.filter(secret_until__gt=timezone.now())
    return {found for deal in secret for found in fingerprints_in_every_variant(deal)}


def is_guarded(deal: Deal) -> bool:
    """Whether its cards are those of a board that has not closed."""
    return deal.is_secret() or twins_of(deal).filter(secret_until__gt=timezone.now()).exists()
