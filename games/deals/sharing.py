"""Deals that players pass to each other by code."""

import re

from django.db.models import Q, QuerySet
from django.utils import timezone

from config.base.errors import not_found
from games.models import Deal

CODE = re.compile(r"[a-z0-9]+")


def shared_deal(code: str, deals: QuerySet[Deal] | None = None) -> Deal:
    """A secret deal, or one for offline play, is as absent as one that never was."""
    public = Q(secret_until=None) | Q(secret_until__lte=timezone.now())
    deals = Deal.objects.all() if deals is None else deals
    deals = deals.exclude(source=Deal.Source.OFFLINE)
    deal = deals.filter(public, code=code).first() if CODE.fullmatch(code) else None
    if deal is None:
        raise not_found("No deal has this code.")
    return deal
