"""Follows the racers' games and gives places, which never change."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from config.base.sql import Columns, first_row
from games.models import Deal, Game, Mode
from games.play.actions import end_limits_at
from games.races import progress
from games.races.events import publish_change, publish_move, publish_times
from games.races.models import Lobby, Race, Racer, Seat, State, lock_lobby
from games.signals import game_changed

LONGEST_RACE = timedelta(minutes=30)
AFTER_FIRST_WIN = timedelta(minutes=3)

Status = Racer.Status

# Through the ORM, these two queries took a third of a move's CPU.
RACER, RACE = Columns(Racer), Columns(Race)
READ_RACER = f"""
    SELECT {RACER.sql}, {RACE.sql}, (SELECT code FROM races_lobby WHERE id = lobby_id)
    FROM races_racer JOIN races_race ON races_race.id = race_id
    WHERE game_id = %s AND status = 'racing'"""
WRITE_RACER = """
    UPDATE races_racer SET version = %s, moves = %s, progress = %s
    WHERE id = %s AND status = 'racing' AND version < %s RETURNING id"""


def settle(lobby: Lobby, now: datetime) -> Race | None:
    """The current race, with every place given that the time alone decides."""
    race = lobby.current_race()
    if race is None or race.is_settled:
        return race
    if lobby.is_solo:
        for rival in race.racers.filter(status=Status.RACING, elapsed_ms__isnull=False):
            if has_arrived(rival, race, now):
                _place_winner(race, rival, rival.elapsed_ms or 0)
    if now >= race.ends_at:
        end(race, race.ends_at)
    return race


def has_arrived(rival: Racer, race: Race, now: datetime) -> bool:
    """Whether a program or a recording, whose time is known from the start, is due its place."""
    if rival.status != Status.RACING or rival.elapsed_ms is None:
        return False
    return race.moment_at(rival.elapsed_ms) <= min(now, race.ends_at)


def record_win(race: Race, racer: Racer, game: Game) -> None:
    elapsed_ms = race.ms_at(game.acted_at)
    racer.too_fast = elapsed_ms < game.least_ms
    if racer.too_fast:
        Game.objects.filter(pk=game.pk).update(time_counts=False)
    _place_winner(race, racer, elapsed_ms)
    _end_if_nobody_races(race, game.acted_at)


def record_forfeit(race: Race, racer: Racer, now: datetime) -> None:
    racer.status = Status.FORFEITED
    racer.save(update_fields=["status"])
    publish_change(race.lobby)
    _end_if_nobody_races(race, now)


def may_end(seat: Seat, racers: Iterable[Racer], state: State) -> bool:
    """Whether no other person is still racing. One who is away and never got the cards is not."""
    return not any(
        racer.game_id or state == State.COUNTDOWN or not racer.seat.is_away
        for racer in racers
        if racer.status == Status.RACING and racer.seat.is_person and racer.seat != seat
    )


def end(race: Race, moment: datetime) -> None:
    """Place those who did not win: by how far they got, and forfeits last.

    If everyone forfeited or made no move, nobody is first, and so nobody gets a place.
    """
    # Locked, so that a move still being saved either counts or finds its place given.
    racers = list(race.racers.select_for_update(no_key=True).order_by("pk"))
    rest = [racer for racer in racers if racer.place is None]
    for racer in rest:
        if racer.status == Status.RACING:
            racer.status, racer.elapsed_ms = Status.UNFINISHED, None
        racer.progress = progress.until(racer.progress, race.ms_at(moment))
    rest.sort(key=_standing)
    has_places = any(map(_has_played, racers))
    for place, racer in enumerate(rest, len(racers) - len(rest) + 1):
        racer.place = place if has_places else None
        racer.points = len(racers) - place if _has_played(racer) else 0
        racer.save()
    race.is_settled = True
    _end_by(race, moment)


def _has_played(racer: Racer) -> bool:
    """A program's or recording's `moves` are those of its whole run, so its progress decides."""
    has_moved = racer.progress or (racer.moves and racer.seat.is_person)
    return bool(has_moved) and racer.status != Status.FORFEITED


def _standing(racer: Racer) -> tuple[bool, bool, tuple[int, int]]:
    has_forfeited = racer.status == Status.FORFEITED
    return has_forfeited, not _has_played(racer), progress.standing(racer.progress)


def _place_winner(race: Race, racer: Racer, elapsed_ms: int) -> None:
    racers = list(race.racers.values_list("place", "elapsed_ms"))
    earlier = [ms or 0 for place, ms in racers if place]
    racer.status, racer.place = Status.WON, len(earlier) + 1
    racer.points = len(racers) - racer.place
    # Two wins of one instant can reach the lock in either order. The times follow the places.
    racer.elapsed_ms = max([elapsed_ms, *earlier])
    racer.save(update_fields=["status", "place", "points", "elapsed_ms", "too_fast"])
    if earlier:
        publish_change(race.lobby)
    else:
        _end_by(race, race.moment_at(elapsed_ms) + AFTER_FIRST_WIN)


def _end_if_nobody_races(race: Race, now: datetime) -> None:
    """Nobody is made to wait for a program or a recording."""
    if not race.racers.filter(status=Status.RACING, seat__kind=Seat.Kind.PERSON).exists():
        end(race, now)


def _end_by(race: Race, moment: datetime) -> None:
    race.ends_at = min(race.ends_at, moment)
    race.save(update_fields=["ends_at", "is_settled"])
    if not race.lobby.seats.filter(kind=Seat.Kind.RECORDING).exists():
        secret_until = None if race.is_settled else race.ends_at
        Deal.objects.filter(pk=race.deal_id).update(secret_until=secret_until)
    # A game's lock comes before a lobby's, so these wait for the commit. If the process dies
    # first, `snapshots.current` does it for each player.
    for game_id in race.racers.exclude(game=None).values_list("game_id", flat=True):
        transaction.on_commit(partial(end_limits_at, game_id, race.ends_at), robust=True)
    publish_times(race.lobby)


@receiver(game_changed)
def update_racer(game: Game, **_: Any) -> None:
    """Copy a race game's figures to its racer, and record its win or forfeit."""
    row = first_row(READ_RACER, game.pk.hex) if game.mode == Mode.RACE else None
    if row is None:
        return
    racer, code = RACER.build(row), row[-1]
    racer.race = RACE.build(row, RACER)
    if not game.is_over:
        _save_progress(racer, game, code)
        return
    race = settle(lock_lobby(racer.race.lobby_id), game.acted_at)
    if race is None or race.pk != racer.race_id:
        return
    racer.race = race
    if not _save_progress(racer, game, code):
        return
    if game.status == Game.Status.WON:
        record_win(race, racer, game)
    else:
        record_forfeit(race, racer, game.acted_at)


def _save_progress(racer: Racer, game: Game, code: str) -> bool:
    """False if the move came too late to count, or a later one has been copied already."""
    race = racer.race
    if race.state(game.acted_at) == State.OVER:
        return False
    ms = race.ms_at(game.acted_at)
    # Several actions in one request can reach further than where they end.
    if game.furthest > progress.furthest(racer.progress):
        racer.progress = progress.extended(racer.progress, ms, game.furthest)
    racer.progress = progress.extended(racer.progress, ms, game.how_far)
    racer.version, racer.moves = game.version, game.moves
    figures = game.version, game.moves, json.dumps(racer.progress)
    if not first_row(WRITE_RACER, *figures, racer.pk, game.version):
        return False
    publish_move(code, racer)
    return True
