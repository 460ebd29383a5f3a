"""Rivals who are not people. Their whole race is worked out before it starts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from config.base.errors import Refusal
from games import solving
from games.frames import Frame, game_frames, line_frames
from games.models import Deal, Game
from games.races import progress
from games.races.models import Pace, Seat
from games.races.names import guest_name
from games.rules import FOUNDATION, Move, how_far

MS_A_MOVE = {Pace.RELAXED: 7000, Pace.STEADY: 4000, Pace.QUICK: 2000}
# As a person does, it looks the deal over first, and hardly stops to send a card home.
FIRST_LOOK_IN_MOVES = 2
GOING_HOME_IN_MOVES = 0.25
THINKING_SECONDS = 5.0


class Run(NamedTuple):
    progress: progress.Progress
    moves: int
    won_ms: int | None


def careful_player(pace: str) -> Seat:
    return Seat(kind=Seat.Kind.PROGRAM, pace=pace)


def recording_of(game: Game) -> Seat:
    """The caller has checked that the player may see this game."""
    if game.status != Game.Status.WON:
        raise Refusal("not_a_win", "Only a game that was won can be raced.", 409)
    if game.deal.source == Deal.Source.CUSTOM:
        raise Refusal("custom_deal", "A game from a typed-in position cannot be raced.", 409)
    if game.deal.is_offline:
        raise Refusal("offline_deal", "A game played offline cannot be raced.", 409)
    if game.deal.is_secret():
        raise Refusal("deal_secret", "This win can be raced once its board or race is over.", 403)
    return Seat(kind=Seat.Kind.RECORDING, recording=game, guest_name=guest_name(game.player_id))


def recorded(seat: Seat) -> Game:
    if seat.recording is None:
        raise Refusal("recording_deleted", "This recording has been deleted.", 409)
    return seat.recording


def run_of(seat: Seat, deal: Deal) -> Run:
    """Not for a transaction."""
    if seat.kind == Seat.Kind.RECORDING:
        game = recorded(seat)
        frames, moves = game_frames(game), game.moves
    else:
        line = solving.play_carefully(deal.start, seconds=THINKING_SECONDS).line
        frames = list(_paced(line_frames(deal.start, line), MS_A_MOVE[Pace(seat.pace)]))
        moves = len(line)
    points: progress.Progress = []
    start = deal.start
    for frame in frames:
        points = progress.extended(points, frame.at_ms or 0, how_far(start, frame.position))
    return Run(points, moves, frames[-1].at_ms if frames[-1].position.is_won else None)


def _paced(frames: list[Frame], ms_a_move: int) -> Iterator[Frame]:
    yield frames[0]
    in_moves: float = FIRST_LOOK_IN_MOVES
    for frame in frames[1:]:
        goes_home = isinstance(frame.action, Move) and frame.action.target == FOUNDATION
        in_moves += GOING_HOME_IN_MOVES if goes_home else 1
        yield replace(frame, at_ms=round(in_moves * ms_a_move))
