"""Tells open leaderboards and league pages that a board's results changed."""

from config.base.live import publish
from daily.leagues import events
from daily.models import Board, Entry

# A page of an older board finds out when it next loads, within a minute.
BOARDS_TOLD = 20


def entries_changed(player_id: int, entries: list[Entry]) -> None:
    for entry in entries:
        announce_results(entry.board)
    if entries:
        events.announce_player(player_id)


def history_changed(player_id: int) -> None:
    """All of a player's results read differently, as after a ban or a new name."""
    for board in Board.objects.filter(entries__player_id=player_id).order_by("-date")[:BOARDS_TOLD]:
        announce_results(board)
    events.announce_player(player_id)


def board_changed(board: Board) -> None:
    announce_results(board)
    events.announce_board(board)


def announce_results(board: Board) -> None:
    publish(f"board:{board.date}:{board.variant}")
