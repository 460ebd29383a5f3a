from django.core.cache import cache
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import PublicView, ResultsView
from daily import replays
from daily.api.dates import read_day
from daily.api.leaderboard import WinSerializer
from daily.boards import find_board
from games.api.frames import FramesSerializer, frame_json
from games.api.progress import ProgressSerializer, progress_json
from games.frames import game_frames

# Anyone may ask for a replay, and a long log takes a while to play again.
REPLAY_CACHE_SECONDS = 600


class ReplaySerializer(WinSerializer, FramesSerializer, ProgressSerializer):
    assisted = serializers.BooleanField()


@method_decorator(gzip_page, name="dispatch")
class ReplayView(ResultsView):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, date: str, variant: str, username: str) -> Response:
        """A listed win, with the time of each move, once the board is closed or the caller won."""
        win = replays.watchable_win(find_board(read_day(date), variant), username, self.visitor)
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
        frames = replays.solution(find_board(read_day(date), variant), self.visitor)
        return Response({"frames": [frame_json(frame) for frame in frames]})
