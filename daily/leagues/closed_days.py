"""Caches what players earned on days that have closed, so that a long table reads only open days.

Only moderation changes a closed day. It voids a board, or leaves a Correction for the player.
"""

from collections.abc import Callable, Collection
from datetime import date, timedelta
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.core.cache import cache
from django.utils import timezone

from daily.days import ONE_DAY
from daily.leagues.models import Correction
from daily.models import Board

KEEP_SECONDS = 8 * 24 * 3600
# An action that arrived just before a close may be committed just after it.
IN_FLIGHT = timedelta(minutes=1)
# More than can be open at once, in every variant.
LATEST_BOARDS = 25
NOTHING_KEPT: Any = (None, date.min, {}, {})

Figures = TypeVar("Figures", int, list[int])
Reader = Callable[[Collection[int], date, date], dict[int, Figures]]


def add_up(
    name: str, players: Collection[int], first: date, last: date, read: Reader[Figures]
) -> dict[int, Figures]:
    """The same as `read(players, first, last)`, which must give a value for every player.

    The value of two periods in a row must be the `+` of their values.
    `name` must hold everything else that the values depend on.
    """
    until = min(last, _last_closed_day())
    if until < first:
        return read(players, first, last)
    closed = _closed_part(name, players, first, until, read)
    return closed if until == last else _plus(closed, read(players, until + ONE_DAY, last))


def note_correction(player_id: int) -> None:
    """In the transaction that changes what the player earned on a closed board."""
    Correction.objects.bulk_create(
        [Correction(player_id=player_id, stamp=uuid4())],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["stamp"],
    )


def _closed_part(
    name: str, players: Collection[int], first: date, until: date, read: Reader[Figures]
) -> dict[int, Figures]:
    # Both are read before the results, so that no value is kept under a stamp newer than itself.
    corrections = Correction.objects.filter(player_id__in=players)
    stamps: dict[int, UUID] = dict(corrections.values_list("player_id", "stamp"))
    voided = Board.objects.filter(voided=True, date__gte=first).count()

    key = f"closed days:{name}"
    kept_for, kept_until, kept_stamps, kept = cache.get(key, NOTHING_KEPT)
    if kept_for != (first, voided) or kept_until > until:
        kept = {}
    values: dict[int, Figures] = {
        one: kept[one] for one in players if one in kept and kept_stamps.get(one) == stamps.get(one)
    }
    missing = [one for one in players if one not in values]
    if kept_until == until and not missing:
        return values
    if values and kept_until < until:
        values = _plus(values, read(list(values), kept_until + ONE_DAY, until))
    if missing:
        values |= read(missing, first, until)
    # Anyone can ask for any month, and nearly all of those are empty.
    if any(values.values()):
        cache.set(key, ((first, voided), until, stamps, values), KEEP_SECONDS)
    return values


def _plus(earlier: dict[int, Figures], later: dict[int, Figures]) -> dict[int, Figures]:
    return {player: value + later[player] for player, value in earlier.items()}


def _last_closed_day() -> date:
    """No board of this date or an earlier one is open."""
    now = timezone.now()
    latest = Board.objects.filter(opens_at__lte=now).order_by("-date")
    boards = latest.values_list("date", "final_at")[:LATEST_BOARDS]
    first_open = min((day for day, close in boards if now < close + IN_FLIGHT), default=date.max)
    return max((day for day, _ in boards if day < first_open), default=date.min)
