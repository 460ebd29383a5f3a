"""The games on a board of those who share a league with a player."""

from django.db.models import QuerySet

from accounts.models import Player
from accounts.names import can_be_looked_up
from config.base.errors import not_found
from daily.models import Board, Entry, Membership
from games.models import Game

MOST_LISTED = 50


def mates_entries(board: Board, player: Player) -> QuerySet[Entry]:
    """Winners by time, and then the rest by how far they got."""
    entries = _entries(board, player)
    return entries.order_by("-game__furthest", "elapsed_ms", "player_id")[:MOST_LISTED]


def mates_game(board: Board, player: Player, username: str) -> Game:
    entries = _entries(board, player).select_related("game__deal")
    for entry in (
        entries.filter(player__user__username=username) if can_be_looked_up(username) else []
    ):
        return entry.game
    raise not_found("Nobody of that name in your leagues has played this board.")


def _entries(board: Board, player: Player) -> QuerySet[Entry]:
    mates = Membership.objects.filter(league__members__player=player).exclude(player=player)
    entries = board.entries.filter(player__in=mates.values("player_id"))
    return entries.exclude(state=Entry.State.DISQUALIFIED)
