"""Tells open leaderboards and league pages that a board's results changed."""

from django.utils import timezone

from config.base.live import publish
from daily.leagues import events
from daily.models import GRACE, Board, Entry


def entries_changed(player_id: int, entries: list[Entry]) -> None:
    for entry in entries:
        announce_results(entry.board)
    if entries:
        events.announce_player(player_id)


def player_changed(player_id: int) -> None:
    """After a ban or a new name."""
    still_open = Board.objects.filter(ends_at__gt=timezone.now() - GRACE)
    for board in still_open.filter(entries__player_id=player_id):
        announce_results(board)
    events.announce_player(player_id)


def board_changed(board: Board) -> None:
    announce_results(board)
    events.announce_board(board)


def announce_results(board: Board) -> None:
    publish(f"board:{board.date}:{board.variant}")
