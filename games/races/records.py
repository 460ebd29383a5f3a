"""A player's races."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet

from accounts.models import Player
from games.races.models import Race, Racer
from games.races.visiting import settle_overdue

EXPORTED_AT_ONCE = 200
WON = Q(status=Racer.Status.WON)


def racers_of(player: Player | None) -> QuerySet[Racer]:
    """With every place given that is due."""
    if player is None:
        return Racer.objects.none()
    settle_overdue(Race.objects.filter(racers__seat__player=player))
    return Racer.objects.filter(seat__player=player)


def record_of(racers: QuerySet[Racer]) -> dict[str, Any]:
    """Of races against people. The rest are only counted."""
    real = Q(race__lobby__is_solo=False)
    return racers.filter(race__is_settled=True).aggregate(
        raced=Count("pk", filter=real),
        first=Count("pk", filter=real & Q(place=1) & ~Q(status=Racer.Status.FORFEITED)),
        won=Count("pk", filter=real & WON),
        best_ms=Min("elapsed_ms", filter=real & WON & Q(too_fast=False)),
        solo=Count("pk", filter=~real),
    )


def exported_races(player: Player) -> Iterator[list[Any]]:
    """For the download of their data, a batch at a time: each lobby, with their races in it."""
    racers = racers_of(player).order_by("pk")
    rest = seats = player.seats.order_by("pk").values(
        *("id", "guest_name", "joined_at", "seen_at", "has_left", "was_removed"),
        code=F("lobby__code"),
    )
    while batch := list(rest[:EXPORTED_AT_ONCE]):
        rest = seats.filter(pk__gt=batch[-1]["id"])
        races: dict[int, list[Any]] = {seat["id"]: [] for seat in batch}
        for race in racers.filter(seat__in=races).values(
            *("seat_id", "game_id", "status", "place", "points", "elapsed_ms", "too_fast"),
            *("moves", "progress"),
            number=F("race__number"),
            starts_at=F("race__starts_at"),
        ):
            races[race["seat_id"]].append(race)
        yield [{**seat, "races": races[seat["id"]]} for seat in batch]
