"""Programs and recordings as rivals.

Their whole run is worked out ahead, so their progress and place follow from the clock. A program's
can take seconds, so a worker does it, with at most one queued task for each player.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from celery import shared_task
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from config.base.errors import ApiError
from config.base.jobs import enqueue, hurry
from games import engine
from games.frames import Frame, game_frames, line_frames
from games.models import Deal, Game, Mode
from games.races import progress, results
from games.races.events import publish_times
from games.races.guest_names import guest_name
from games.races.models import Pace, Racer, Seat, lock_lobby
from games.rules import FOUNDATION, Move, how_far

MS_A_MOVE = {Pace.RELAXED: 7000, Pace.STEADY: 4000, Pace.QUICK: 2000}
# As a person does, it looks the deal over first, and hardly stops to send a card home.
FIRST_LOOK_IN_MOVES = 2
GOING_HOME_IN_MOVES = 0.25
THINKING_SECONDS = 20.0


class Run(NamedTuple):
    progress: progress.Progress
    moves: int
    won_ms: int | None


def careful_player(pace: str) -> Seat:
    return Seat(kind=Seat.Kind.PROGRAM, pace=pace)


def recording_of(game: Game) -> Seat:
    """The caller has checked that the player may see this game."""
    if game.status != Game.Status.WON:
        raise ApiError("not_a_win", gettext("Only a game that was won can be raced."), 409)
    if game.mode == Mode.CUSTOM:
        raise ApiError(
            "custom_deal", gettext("A game from your own position cannot be raced."), 409
        )
    if game.mode == Mode.OFFLINE:
        raise ApiError("offline_deal", gettext("A game played offline cannot be raced."), 409)
    if game.deal.is_secret():
        raise ApiError(
            "deal_secret", gettext("This win can be raced once its board or race is over."), 403
        )
    return Seat(kind=Seat.Kind.RECORDING, recording=game, guest_name=guest_name(game.player_id))


def recorded(seat: Seat) -> Game:
    if seat.recording is None:
        raise ApiError("recording_deleted", gettext("This recording has been deleted."), 409)
    return seat.recording


def recorded_run(seat: Seat) -> Run:
    """Replays the log, which is too slow to do in a transaction."""
    game = recorded(seat)
    return _run(game_frames(game), game.moves)


def give_run(racer: Racer, run: Run) -> None:
    """Hold the lobby's lock. A run that ends in a win brings the race's end forward."""
    racer.progress, racer.moves, racer.elapsed_ms = run
    racer.save(update_fields=["progress", "moves", "elapsed_ms"])
    if run.won_ms is not None:
        race = racer.race
        race.ends_at = min(race.ends_at, race.moment_at(run.won_ms) + results.AFTER_FIRST_WIN)
        race.save(update_fields=["ends_at"])


def ask_for_program(player_id: int, racers: Sequence[Racer]) -> None:
    """Queue a program's missing run. Called at every read, since a message can be lost."""
    for racer in racers:
        if racer.seat.kind == Seat.Kind.PROGRAM and not racer.moves and not racer.race.is_settled:
            hurry(play_program)
            enqueue(play_program, player_id)


@shared_task
def play_program(player_id: int) -> None:
    """Work out the program's run in the latest of this player's races that lacks one."""
    waiting = Racer.objects.select_related("seat", "race__deal").filter(
        seat__kind=Seat.Kind.PROGRAM, moves=0, race__is_settled=False
    )
    found = waiting.filter(race__lobby__seats__player_id=player_id).order_by("pk").last()
    if found is None:
        return
    start = found.race.deal.start
    line = engine.play_carefully(start, seconds=THINKING_SECONDS).line
    frames = line_frames(start, line)
    with transaction.atomic():
        lobby, now = lock_lobby(found.race.lobby_id), timezone.now()
        results.settle(lobby, now)
        if racer := waiting.filter(pk=found.pk).first():
            race = racer.race
            paced = _paced(frames, MS_A_MOVE[Pace(racer.seat.pace)], race.ms_at(now))
            give_run(racer, _run(list(paced), len(line)))
            Deal.objects.filter(pk=race.deal_id).update(secret_until=race.ends_at)
            publish_times(lobby)


def _run(frames: Sequence[Frame], moves: int) -> Run:
    points: progress.Progress = []
    start = frames[0].position
    for frame in frames:
        points = progress.extended(points, frame.at_ms or 0, how_far(start, frame.position))
    return Run(points, moves, frames[-1].at_ms if frames[-1].position.is_won else None)


def _paced(frames: list[Frame], ms_a_move: int, ready_ms: int) -> Iterator[Frame]:
    """A program that a worker got to late begins late, so no move of it lies in the past."""
    yield frames[0]
    at_ms: float = max(FIRST_LOOK_IN_MOVES * ms_a_move, ready_ms)
    for frame in frames[1:]:
        goes_home = isinstance(frame.action, Move) and frame.action.target == FOUNDATION
        at_ms += (GOING_HOME_IN_MOVES if goes_home else 1) * ms_a_move
        yield replace(frame, at_ms=round(at_ms))
