"""Reads races. A read first gives the places and starts the game that have become due."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Min, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import Player
from accounts.players import PLAYER, lock_player
from config.base.sql import Columns, all_rows
from games.models import Mode
from games.play.actions import DEAL, USER, end_limits_at
from games.play.start import start_game
from games.races import results, rivals, seats
from games.races.models import Lobby, Race, Racer, Seat, State, lock_lobby
from games.races.results import RACE, RACER

EXPORTED_AT_ONCE = 200
WON = Q(status=Racer.Status.WON)

# Every racer reads the race after each win, and the ORM took most of that read's CPU.
SEAT = Columns(Seat)
READ_RACE = f"""
    SELECT {RACER.sql}, {RACE.sql}, {DEAL.sql} FROM races_race
    JOIN races_racer ON race_id = races_race.id JOIN games_deal ON games_deal.id = deal_id
    WHERE lobby_id = %s AND number = %s ORDER BY races_racer.id"""
READ_SEATS = f"""
    SELECT {SEAT.sql}, {PLAYER.sql}, {USER.sql} FROM races_seat
    LEFT JOIN accounts_player ON accounts_player.id = player_id
    LEFT JOIN accounts_user ON accounts_user.id = user_id
    WHERE lobby_id = %s ORDER BY joined_at, races_seat.id"""


@dataclass(frozen=True)
class Snapshot:
    """A lobby and one of its races, as one visitor sees them at one moment."""

    lobby: Lobby
    seats: list[Seat]
    race: Race | None
    racers: list[Racer]
    visitor_id: int | None
    now: datetime

    def is_own(self, seat: Seat) -> bool:
        return self.visitor_id is not None and seat.player_id == self.visitor_id

    @property
    def own_seat(self) -> Seat | None:
        return next((seat for seat in self.seats if self.is_own(seat) and not seat.has_left), None)

    @property
    def own_racer(self) -> Racer | None:
        """A guest who logs in can have two. The one that has not left is preferred."""
        own = [racer for racer in self.racers if self.is_own(racer.seat)]
        return min(own, key=lambda racer: racer.seat.has_left, default=None)

    @property
    def state(self) -> State:
        if self.race:
            return self.race.state(self.now)
        return State.OVER if self.lobby.is_closed else State.LOBBY

    @property
    def may_end(self) -> bool:
        is_on = self.state in (State.COUNTDOWN, State.RACING)
        seat = self.own_seat
        return is_on and seat is not None and results.may_end(seat, self.racers, self.state)

    @property
    def number(self) -> int:
        return self.race.number if self.race else self.lobby.number

    @cached_property
    def host(self) -> Seat | None:
        return seats.host_of(self.seats)

    @cached_property
    def scores(self) -> dict[int, int]:
        """Each seat's points, up to and including this race."""
        if self.number == 1:
            return {racer.seat_id: racer.points for racer in self.racers}
        counted = Racer.objects.filter(race__lobby=self.lobby, race__number__lte=self.number)
        return dict(counted.values_list("seat").annotate(Sum("points")))

    @property
    def waiting(self) -> list[Racer]:
        """An unsaved racer for each seat that is in the lobby but not in this race."""
        racing = {racer.seat_id for racer in self.racers}
        others = [seat for seat in self.seats if not seat.has_left and seat.pk not in racing]
        return [Racer(seat=seat, status="waiting") for seat in others]


def current(lobby: Lobby, visitor: Player | None) -> Snapshot:
    """The current race, brought up to date. It takes locks only if something is due.

    The visitor now counts as being there, so reading a past race goes through `stored`.
    """
    snapshot = read(lobby, lobby.number, visitor)
    if _is_due(snapshot):
        with transaction.atomic():
            if visitor:
                lock_player(visitor.pk)
            lobby, now = lock_lobby(lobby.pk), timezone.now()
            results.settle(lobby, now)
            snapshot = read(lobby, lobby.number, visitor, now)
            if visitor and (racer := _waiting_for_cards(snapshot)):
                _start_game(visitor, racer)
    if seat := snapshot.own_seat:
        seats.note_seen(lobby, seat)
    if visitor:
        rivals.ask_for_program(visitor.pk, snapshot.racers)
    racer = snapshot.own_racer
    if (
        racer
        and racer.game_id
        and racer.status != Racer.Status.WON
        and snapshot.state == State.OVER
    ):
        end_limits_at(racer.game_id, racer.race.ends_at)
    return snapshot


def stored(lobby: Lobby, number: int, visitor: Player | None) -> Snapshot:
    """One of the lobby's races, settled if its time is up. The visitor is not noted as seen."""
    settle_overdue(lobby.races.all())
    return read(lobby, number, visitor)


def read(
    lobby: Lobby, number: int, visitor: Player | None, now: datetime | None = None
) -> Snapshot:
    """One of the lobby's races, as stored. It writes nothing."""
    now = now or timezone.now()
    race, racers = _read_race(lobby, number)
    # Read last, so that every racer's is among them.
    all_seats = {seat.pk: seat for seat in _read_seats(lobby)}
    for racer in racers:
        racer.seat = all_seats[racer.seat_id]
    visitor_id = visitor.pk if visitor else None
    return Snapshot(lobby, list(all_seats.values()), race, racers, visitor_id, now)


def _read_race(lobby: Lobby, number: int) -> tuple[Race | None, list[Racer]]:
    rows = all_rows(READ_RACE, lobby.pk, number)
    if not rows:
        return None, []
    race = RACE.build(rows[0], RACER)
    race.lobby, race.deal = lobby, DEAL.build(rows[0], RACER, RACE)
    racers = [RACER.build(row) for row in rows]
    for racer in racers:
        racer.race = race
    return race, racers


def _read_seats(lobby: Lobby) -> Iterator[Seat]:
    """Longest-waiting first."""
    for row in all_rows(READ_SEATS, lobby.pk):
        seat = SEAT.build(row)
        if seat.player_id:
            seat.player = player = PLAYER.build(row, SEAT)
            if player.user_id:
                player.user = USER.build(row, SEAT, PLAYER)
        yield seat


def settle_overdue(races: QuerySet[Race]) -> None:
    overdue = races.filter(is_settled=False, ends_at__lte=timezone.now())
    for lobby_id in overdue.values_list("lobby_id", flat=True):
        with transaction.atomic():
            results.settle(lock_lobby(lobby_id), timezone.now())


def _is_due(snapshot: Snapshot) -> bool:
    race = snapshot.race
    if race is None or race.is_settled:
        return False
    return (
        snapshot.state == State.OVER
        or _waiting_for_cards(snapshot) is not None
        or any(results.has_arrived(racer, race, snapshot.now) for racer in snapshot.racers)
    )


def _waiting_for_cards(snapshot: Snapshot) -> Racer | None:
    racer = snapshot.own_racer
    if racer is None or racer.game_id or racer.status != Racer.Status.RACING:
        return None
    return racer if snapshot.state == State.RACING else None


def _start_game(player: Player, racer: Racer) -> None:
    """No game exists before the start, so no route of a game can give a card early."""
    race = racer.race
    racer.game = start_game(
        player, race.deal, at=race.starts_at, mode=Mode.RACE, limited_until=race.ends_at
    )
    racer.save(update_fields=["game"])


def racers_of(player: Player | None) -> QuerySet[Racer]:
    """The player's racers, after settling their races whose time is up."""
    if player is None:
        return Racer.objects.none()
    settle_overdue(Race.objects.filter(racers__seat__player=player))
    return Racer.objects.filter(seat__player=player)


def record_of(racers: QuerySet[Racer]) -> dict[str, Any]:
    """Totals of races against people, and a count of the others."""
    real = Q(race__lobby__is_solo=False)
    return racers.filter(race__is_settled=True).aggregate(
        raced=Count("pk", filter=real),
        first=Count("pk", filter=real & Q(place=1)),
        won=Count("pk", filter=real & WON),
        best_ms=Min("elapsed_ms", filter=real & WON & Q(too_fast=False)),
        solo=Count("pk", filter=~real),
    )


def exported_races(player: Player) -> Iterator[list[Any]]:
    """The player's seats, each with its races, in batches for the data download."""
    racers = racers_of(player).order_by("pk")
    rest = seats = player.seats.order_by("pk").values(
        *("id", "guest_name", "joined_at", "seen_at", "left_page", "has_left", "was_removed"),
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
