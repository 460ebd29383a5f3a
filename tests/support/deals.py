"""Stored deals for staff to work on."""

from games.deals import batches
from games.deals.store import new_deal
from games.models import Deal
from games.rules import VARIANTS, parse_position
from tests.support.positions import labelled


def stored_deal(label="winnable", index=0, *, variant="kings", solved=True):
    """The same label and index give the same cards, in any variant."""
    position = parse_position(VARIANTS[variant], labelled("kings-deals", label)[index])
    deal = new_deal(position, Deal.Source.IMPORTED)
    deal.pending_seconds = 20 if solved else None
    deal.save()
    batches.solve_pending(deal)
    deal.refresh_from_db()
    return deal
