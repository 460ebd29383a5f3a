"""Other players' wins and the solver's line, which are secret until a board closes.

Someone who has won the board has seen every card, and need not wait.
"""

from accounts.models import Player
from accounts.names import can_be_looked_up
from config.base.errors import Refusal, not_found
from daily.leagues.membership import share_a_league
from daily.models import Board, Entry
from daily.rankings.leaderboard import LISTED_STATES
from games.frames import Frame, line_frames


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
        raise Refusal("board_open", f"{subject} secret until you win this board or it closes.", 403)
