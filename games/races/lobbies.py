"""Finds and opens a lobby, starts its races, and closes it."""

import re
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from accounts.players import lock_player
from config.base.errors import ApiError
from config.base.rate_limits import RateLimit
from games.deals import pool
from games.models import Deal
from games.races import results, rivals, seats
from games.races.events import publish_change, publish_times
from games.races.guest_names import guest_name
from games.races.models import (
    CODE_LENGTH,
    Lobby,
    Race,
    Racer,
    Seat,
    idle_closing,
    lock_lobby,
    new_code,
    no_such_race,
    require_open,
)

# Someone asks for a league's lobby, and a receiver returns True if they may have it.
# This one is a question, and may come outside a transaction. Arguments: lobby, player.
league_lobby_sought = Signal()


CODE = re.compile(f"[A-Za-z0-9]{{{CODE_LENGTH}}}")
# As typed within a code, or as a chat app adds to the end of a link.
PUNCTUATION = re.compile(r"[-\s.,!)]")
WRONG_CODES = RateLimit("wrong race codes", 20)

COUNTDOWN = timedelta(seconds=5)
STARTS = RateLimit("starts of a race", 10)


def find_lobby(code: str, visitor: Player | None, address: str) -> Lobby:
    """Every route, stream and preview of a race comes through here."""
    lobby = _with_code(code, visitor, address)
    if lobby.league_id:
        _require_member(lobby, visitor)
    return lobby


def _require_member(lobby: Lobby, visitor: Player | None) -> None:
    if visitor is None or visitor.user_id is None:
        raise ApiError(
            "not_authenticated", gettext("This race is for a league. Log in to join it."), 401
        )
    answers = league_lobby_sought.send(Lobby, lobby=lobby, player=visitor)
    if not any(answer for _, answer in answers):
        raise ApiError(
            "not_in_league", gettext("This race is for a league that you are not in."), 403
        )


def _with_code(code: str, visitor: Player | None, address: str) -> Lobby:
    """Wrong codes are rate limited by address. Past the limit, only joined lobbies are found."""
    code = PUNCTUATION.sub("", code)
    lobby = Lobby.objects.filter(code=code.upper()).first() if CODE.fullmatch(code) else None
    if lobby and visitor and lobby.seats.filter(player=visitor).exists():
        return lobby
    if lobby is None or lobby.is_solo:
        WRONG_CODES.spend(address)
        raise no_such_race()
    # A right guess is refused too, or the refusal would tell right from wrong.
    WRONG_CODES.spend(address, 0)
    return lobby


def check_topic(player: Player | None, code: str, address: str) -> str:
    return find_lobby(code, player, address).code


@transaction.atomic
def open_lobby(
    host: Player,
    variant: str,
    grade: str = "",
    *,
    league_id: UUID | None = None,
    rival: Seat | None = None,
) -> Lobby:
    """With a `rival`, the unsaved seat of a program or a recording, nobody else can join."""
    lock_player(host.pk)
    facts = {
        "variant": variant,
        "grade": _offered(variant, grade),
        "league_id": league_id,
        "is_solo": rival is not None,
    }
    is_new = False
    while not is_new:
        lobby, is_new = Lobby.objects.get_or_create(code=new_code(), defaults=facts)
    lobby.seats.create(player=host, guest_name=guest_name(host.pk))
    if rival:
        rival.lobby, rival.joined_at = lobby, timezone.now()
        rival.save()
    publish_change(lobby)
    return lobby


def race_alone(player: Player, variant: str, grade: str, rival: Seat, address: str) -> Lobby:
    return start(player, open_lobby(player, variant, grade, rival=rival), address)


@transaction.atomic
def choose(host: Player, lobby_id: int, variant: str, grade: str) -> Lobby:
    lobby = lock_lobby(lobby_id)
    seats.require_host(lobby, host)
    require_open(lobby)
    if lobby.current_race():
        raise ApiError(
            "race_on", gettext("The game can be changed only before a race starts."), 409
        )
    if lobby.seats.filter(kind=Seat.Kind.RECORDING).exists():
        raise ApiError("fixed_deal", gettext("A recording can be raced only on its own deal."), 409)
    lobby.variant, lobby.grade = variant, _offered(variant, grade)
    lobby.save(update_fields=["variant", "grade"])
    publish_change(lobby)
    return lobby


def start(host: Player, lobby: Lobby, address: str) -> Lobby:
    """Finding a deal and reading a recording can be slow, so they come before the lock."""
    while _entrants(host, lobby):
        STARTS.spend(host.pk)
        choice = lobby.variant, lobby.grade
        recording = lobby.seats.filter(kind=Seat.Kind.RECORDING).first()
        deal = rivals.recorded(recording).deal if recording else _fair_deal(lobby, host, address)
        run = rivals.recorded_run(recording) if recording else None
        with transaction.atomic():
            lobby = lock_lobby(lobby.pk)
            entrants = _entrants(host, lobby)
            if entrants and choice == (lobby.variant, lobby.grade):
                _begin(lobby, entrants, deal, run)
                break
    return lobby


@transaction.atomic
def end(player: Player, lobby_id: int) -> Lobby:
    """End the race as if its time were up. Once it is over, this changes nothing."""
    lobby, now = lock_lobby(lobby_id), timezone.now()
    seat = seats.own_seat(lobby, player)
    race = results.settle(lobby, now)
    if race is None and lobby.number == 1:
        raise ApiError("not_started", gettext("This race has not started."), 409)
    if race and not race.is_settled:
        if not results.may_end(seat, race.racers.select_related("seat"), race.state(now)):
            raise ApiError("others_racing", gettext("Another player is still racing."), 409)
        results.end(race, now)
    return lobby


@transaction.atomic
def rematch(player: Player, lobby_id: int) -> Lobby:
    """Back to the lobby once the race is over. While one is on, this changes nothing."""
    lobby = lock_lobby(lobby_id)
    seat = seats.own_seat(lobby, player)
    require_open(lobby)
    race = results.settle(lobby, timezone.now())
    if race and not race.is_settled:
        return lobby
    if race:
        lobby.number += 1
        lobby.closes_at = idle_closing()
        lobby.save(update_fields=["number", "closes_at"])
    if seat.ready_for != lobby.number:
        seat.ready_for = lobby.number
        seat.save(update_fields=["ready_for"])
        publish_change(lobby)
    return lobby


@transaction.atomic
def close(lobby_id: int) -> None:
    """A race that is on ends as if its time were up."""
    lobby, now = lock_lobby(lobby_id), timezone.now()
    race = results.settle(lobby, now)
    if race and not race.is_settled:
        results.end(race, now)
    lobby.closes_at = min(lobby.closes_at, now)
    lobby.save(update_fields=["closes_at"])
    publish_change(lobby)


def _offered(variant: str, grade: str) -> str:
    return grade if grade in pool.grades_of(variant) else ""


def _fair_deal(lobby: Lobby, host: Player, address: str) -> Deal:
    return pool.take_fair(lobby.variant, lobby.grade, host, address, for_race=not lobby.is_solo)


def _entrants(host: Player, lobby: Lobby) -> list[Seat]:
    """Who would run if the host started the race now: nobody, if it has started already."""
    seats.require_host(lobby, host)
    if lobby.current_race():
        return []
    require_open(lobby)
    entrants = seats.present(lobby)
    if len(entrants) < seats.MIN_PLAYERS:
        raise ApiError(
            "too_few_players", gettext("A race needs two players who are not away."), 409
        )
    return entrants


def _begin(lobby: Lobby, entrants: list[Seat], deal: Deal, run: rivals.Run | None) -> None:
    """Create the race. Its deal becomes secret, unless `run` (a recording's) is given."""
    starts_at = timezone.now() + COUNTDOWN
    race = Race.objects.create(
        lobby=lobby,
        number=lobby.number,
        deal=deal,
        starts_at=starts_at,
        ends_at=starts_at + results.LONGEST_RACE,
    )
    racers = Racer.objects.bulk_create(Racer(race=race, seat=seat) for seat in entrants)
    if run:
        rivals.give_run(next(racer for racer in racers if not racer.seat.is_person), run)
    else:
        Deal.objects.filter(pk=deal.pk).update(secret_until=race.ends_at)
    lobby.closes_at = idle_closing()
    lobby.save(update_fields=["closes_at"])
    publish_times(lobby)
