"""Tells open leaderboards and league pages that a board's results changed."""

from django.utils import timezone

from config.base.live import publish
from daily.leagues import events
from daily.models import GRACE, Board, Entry
from daily.rankings import turnout


def entries_changed(player_id: int, entries: list[Entry]) -> None:
    for entry in entries:
        _announce(entry.board)
    if entries:
        events.announce_player(player_id)


def game_progressed(before: Entry, after: Entry, name_in_leagues: str | None) -> None:
    """With no rise, it is a break that began or ended. A player in no league has no name there."""
    if name_in_leagues and before.reached == after.reached:
        events.announce_player(after.player_id)
    elif name_in_leagues:
        events.announce_rise(after, name_in_leagues, before.reached or 0)
    if turnout.bands_of(before) != turnout.bands_of(after):
        _announce(after.board)


def player_changed(player_id: int) -> None:
    """After a ban or a new name."""
    still_open = Board.objects.filter(ends_at__gt=timezone.now() - GRACE)
    for board in still_open.filter(entries__player_id=player_id):
        _announce(board)
    events.announce_player(player_id)


def board_changed(board: Board) -> None:
    _announce(board)
    events.announce_board(board)


def _announce(board: Board) -> None:
    publish(f"board:{board.date}:{board.variant}")
