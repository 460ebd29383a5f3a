"""Other players' wins and the solver's line, which are secret until a board closes.

Someone who has won the board has seen every card, and need not wait.
"""

from django.core.cache import cache
from django.urls import path
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PublicView, ResultsView
from accounts.models import Player
from accounts.names import can_be_looked_up
from config.base.api import serialize
from config.base.errors import ApiError, not_found
from daily.boards.store import find_board
from daily.days import read_day
from daily.leagues.membership import share_a_league
from daily.models import Board, Entry
from daily.rankings.api import WinSerializer
from daily.rankings.leaderboard import LISTED_STATES
from games.frames import Frame, game_frames, line_frames
from games.play.api import FramesSerializer, ProgressSerializer, frame_json, progress_json
from games.races import lobbies, rivals, snapshots
from games.races.api import RaceSerializer, RaceView


def watchable_win(board: Board, username: str, viewer: Player | None) -> Entry:
    """The viewer's own win, or one that is on a leaderboard that they can see."""
    _require_known(board, viewer, "Replays are")
    wins = board.entries.filter(finished_at__isnull=False).select_related("player", "game__deal")
    win = (
        wins.filter(player__user__username=username).first() if can_be_looked_up(username) else None
    )
    if win and (win.player == viewer or _is_listed_for(win, viewer)):
        return win
    raise not_found("This board lists no win by that player.")


def solution(board: Board, viewer: Player | None = None) -> list[Frame]:
    _require_known(board, viewer, "The solution is")
    return line_frames(board.deal.start, board.deal.moves)


def _is_listed_for(win: Entry, viewer: Player | None) -> bool:
    if win.state not in LISTED_STATES:
        return False
    return win.listed or (viewer is not None and share_a_league(viewer, win.player))


def _require_known(board: Board, viewer: Player | None, subject: str) -> None:
    wins = board.entries.filter(finished_at__isnull=False)
    if not (board.is_closed or (viewer and wins.filter(player=viewer).exists())):
        raise ApiError(
            "board_open", f"{subject} secret until you win this board or it closes.", 403
        )


# Anyone may ask for a replay, and a long log takes a while to play again.
REPLAY_CACHE_SECONDS = 600


class ReplaySerializer(WinSerializer, FramesSerializer, ProgressSerializer):
    assisted = serializers.BooleanField()


@method_decorator(gzip_page, name="dispatch")
class ReplayView(ResultsView):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, date: str, variant: str, username: str) -> Response:
        """A listed win, with the time of each move, once the board is closed or the caller won."""
        win = watchable_win(find_board(read_day(date), variant), username, self.visitor)
        frames = cache.get_or_set(
            f"replay:{win.game_id}",
            lambda: [frame_json(frame) for frame in game_frames(win.game)],
            REPLAY_CACHE_SECONDS,
        )
        return Response(
            {
                "username": username,
                "elapsed_ms": win.elapsed_ms,
                "moves": win.moves,
                "undos": win.undos,
                "breaks": win.breaks,
                "assisted": win.assisted,
                "frames": frames,
                **progress_json(win.game),
            }
        )


@method_decorator(gzip_page, name="dispatch")
class BoardSolutionView(PublicView):
    @extend_schema(responses=FramesSerializer)
    def get(self, request: Request, date: str, variant: str) -> Response:
        """The solver's line, once the board is closed or the caller has won it."""
        frames = solution(find_board(read_day(date), variant), self.visitor)
        return Response({"frames": [frame_json(frame) for frame in frames]})


class RecordedWinRaceView(ResultsView, RaceView):
    @extend_schema(request=None, responses={201: RaceSerializer})
    def post(self, request: Request, date: str, variant: str, username: str) -> Response:
        """Race a recording of a listed win on a closed board."""
        win = watchable_win(find_board(read_day(date), variant), username, self.visitor)
        rival = rivals.recording_of(win.game)
        player = self.new_host()
        race = snapshots.current(lobbies.race_alone(player, variant, "", rival), player)
        return Response(serialize(RaceSerializer, race), 201)


urlpatterns = [
    path("daily/<str:date>/<str:variant>/replays/<str:username>", ReplayView.as_view()),
    path("daily/<str:date>/<str:variant>/solution", BoardSolutionView.as_view()),
    path(
        "daily/<str:date>/<str:variant>/replays/<str:username>/race", RecordedWinRaceView.as_view()
    ),
]
