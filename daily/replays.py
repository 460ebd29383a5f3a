"""Other players' wins and the solver's line, which are secret until a board closes.

Someone who has won the board has seen every card, and need not wait.
"""

from typing import Any

from django.urls import path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.views.decorators.gzip import gzip_page
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import PublicView, ResultsView
from accounts.models import Player
from accounts.names import can_be_looked_up
from config.base.api import endpoint
from config.base.errors import ApiError, not_found
from daily.boards.store import read_board
from daily.days import OwnDays
from daily.leagues.membership import share_a_league
from daily.models import Board, Entry
from daily.rankings.api import WinSerializer
from daily.rankings.leaderboard import LISTED_STATES
from games.frames import Frame, Point, cached_for, line_frames, progress_of, replay
from games.play.api import FramesSerializer, ProgressSerializer
from games.races import lobbies, rivals, snapshots
from games.races.api import RaceSerializer, RaceView


def watchable_win(board: Board, username: str, viewer: Player | None) -> Entry:
    """The viewer's own win, or one that is on a leaderboard that they can see."""
    _require_closed_or_won(board, viewer)
    wins = board.entries.filter(finished_at__isnull=False).select_related(
        "player__user", "game__deal"
    )
    named = wins.filter(player__user__username=username)
    win = named.first() if can_be_looked_up(username) else None
    if win and (win.player == viewer or _is_listed_for(win, viewer)):
        return win
    raise not_found(gettext("This board lists no win by that player."))


def _is_listed_for(win: Entry, viewer: Player | None) -> bool:
    if win.state not in LISTED_STATES:
        return False
    return win.listed or (viewer is not None and share_a_league(viewer, win.player))


def _require_closed_or_won(board: Board, viewer: Player | None) -> None:
    wins = board.entries.filter(finished_at__isnull=False)
    if not (board.is_closed or (viewer and wins.filter(player=viewer).exists())):
        raise ApiError(
            "board_open",
            gettext("Replays and the solution are secret until you win this board or it closes."),
            403,
        )


class ReplaySerializer(WinSerializer, FramesSerializer, ProgressSerializer):
    assisted = serializers.BooleanField()

    def get_frames(self, win: Entry) -> list[Frame]:
        # Cached however short the log is, since anyone may ask for it.
        return cached_for(win.game, "frames", replay)

    def get_progress(self, win: Any) -> list[Point]:
        return progress_of(win.game)


@method_decorator(gzip_page, name="dispatch")
class ReplayView(ResultsView):
    @endpoint(ReplaySerializer)
    def get(self, request: Request, date: str, variant: str, username: str) -> Entry:
        """A listed win, with the time of each move, once the board is closed or the caller won."""
        return watchable_win(
            read_board(date, variant, OwnDays(self.visitor)), username, self.visitor
        )


@method_decorator(gzip_page, name="dispatch")
class BoardSolutionView(PublicView):
    @endpoint(FramesSerializer)
    def get(self, request: Request, date: str, variant: str) -> dict[str, object]:
        """The solver's line, once the board is closed or the caller has won it."""
        board = read_board(date, variant, OwnDays(self.visitor))
        _require_closed_or_won(board, self.visitor)
        return {"frames": line_frames(board.deal.start, board.deal.moves)}


class RecordedWinRaceView(ResultsView, RaceView):
    @endpoint({201: RaceSerializer})
    def post(self, request: Request, date: str, variant: str, username: str) -> snapshots.Snapshot:
        """Race a recording of a listed win on a closed board."""
        win = watchable_win(
            read_board(date, variant, OwnDays(self.visitor)), username, self.visitor
        )
        rival = rivals.recording_of(win.game)
        player = self.new_host()
        lobby = lobbies.race_alone(player, variant, "", rival, self.address)
        return snapshots.current(lobby, player)


urlpatterns = [
    path("daily/<str:date>/<str:variant>/replays/<str:username>", ReplayView.as_view()),
    path("daily/<str:date>/<str:variant>/solution", BoardSolutionView.as_view()),
    path(
        "daily/<str:date>/<str:variant>/replays/<str:username>/race", RecordedWinRaceView.as_view()
    ),
]
