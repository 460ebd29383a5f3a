"""What reading a race brings about: places that are due, the reader's game, and their presence."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.locks import lock_player
from accounts.models import Player
from games.play.limits import end_limits_at
from games.play.starting import start_game
from games.play.terms import Terms
from games.races import results, rivals, seats
from games.races.events import tell_change
from games.races.finding import lock_lobby
from games.races.models import Lobby, Race, Racer, Seat, State

# A page that is in view reads its race more often than either.
NOTE_SEEN_EVERY = timedelta(seconds=30)
AWAY_AFTER = timedelta(seconds=90)


@dataclass(frozen=True)
class Visit:
    """A lobby and one of its races, as one visitor finds them at one moment."""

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
        """A guest who logs in can bring a second one, which has left."""
        own = [racer for racer in self.racers if self.is_own(racer.seat)]
        return min(own, key=lambda racer: racer.seat.has_left, default=None)

    @property
    def state(self) -> State:
        if self.race:
            return self.race.state(self.now)
        return State.OVER if self.lobby.is_closed else State.LOBBY

    def is_away(self, seat: Seat) -> bool:
        return seat.is_person and self.now - seat.seen_at > AWAY_AFTER


def visit(lobby: Lobby, visitor: Player | None) -> Visit:
    """The current race. Most visits find nothing to do, and take no lock."""
    found = look(lobby, lobby.number, visitor)
    if _is_due(found):
        with transaction.atomic():
            if visitor:
                lock_player(visitor.pk)
            lobby, now = lock_lobby(lobby.pk), timezone.now()
            results.settle(lobby, now)
            found = look(lobby, lobby.number, visitor, now)
            if visitor and (racer := _waiting_for_cards(found)):
                _deal(visitor, racer)
    if seat := found.own_seat:
        _note_seen(found, seat)
    if visitor:
        rivals.ask_for_program(visitor.pk, found.racers)
    racer = found.own_racer
    if racer and racer.game_id and racer.status != Racer.Status.WON and found.state == State.OVER:
        end_limits_at(racer.game_id, racer.race.ends_at)
    return found


def look(lobby: Lobby, number: int, visitor: Player | None, now: datetime | None = None) -> Visit:
    """Changes nothing."""
    now = now or timezone.now()
    race = lobby.races.filter(number=number).select_related("deal").first()
    racers = list(race.racers.order_by("pk")) if race else []
    # Read last, so that every racer's is among them.
    all_seats = {seat.pk: seat for seat in seats.with_names(lobby.seats.all())}
    for racer in racers:
        racer.seat = all_seats[racer.seat_id]
    visitor_id = visitor.pk if visitor else None
    return Visit(lobby, list(all_seats.values()), race, racers, visitor_id, now)


def settle_overdue(races: QuerySet[Race]) -> None:
    overdue = races.filter(is_settled=False, ends_at__lte=timezone.now())
    for lobby_id in overdue.values_list("lobby_id", flat=True):
        with transaction.atomic():
            results.settle(lock_lobby(lobby_id), timezone.now())


def _is_due(found: Visit) -> bool:
    race = found.race
    if race is None or race.is_settled:
        return False
    return (
        found.state == State.OVER
        or _waiting_for_cards(found) is not None
        or any(results.has_arrived(racer, race, found.now) for racer in found.racers)
    )


def _waiting_for_cards(found: Visit) -> Racer | None:
    racer = found.own_racer
    if racer is None or racer.game_id or racer.status != Racer.Status.RACING:
        return None
    return racer if found.state == State.RACING else None


def _deal(player: Player, racer: Racer) -> None:
    """No game exists before the start, so no route of a game can give a card early."""
    race = racer.race
    terms = Terms(may_pause=False, may_get_help=False, limited_until=race.ends_at, watched=True)
    racer.game = start_game(player, race.deal, terms=terms, at=race.starts_at)
    racer.save(update_fields=["game"])


def _note_seen(found: Visit, seat: Seat) -> None:
    if found.now - seat.seen_at < NOTE_SEEN_EVERY:
        return
    was_away = found.is_away(seat)
    seat.seen_at = found.now
    Seat.objects.filter(pk=seat.pk).update(seen_at=found.now)
    if was_away:
        tell_change(found.lobby)
