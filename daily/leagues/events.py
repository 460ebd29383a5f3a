"""Tells a league's open pages what changed."""

from uuid import UUID

from config.base.live import publish
from daily.leagues.scoring import points_for_reach
from daily.models import Board, Entry, League, Membership


def announce(league_id: UUID) -> None:
    publish(_topic(league_id))


def announce_player(player_id: int) -> None:
    memberships = Membership.objects.filter(player_id=player_id)
    for league_id in memberships.values_list("league_id", flat=True):
        announce(league_id)


def announce_board(board: Board) -> None:
    memberships = Membership.objects.filter(player__entries__board=board)
    for league_id in memberships.values_list("league_id", flat=True).distinct():
        announce(league_id)


def announce_rise(entry: Entry, name: str, before: int) -> None:
    """Rises are many, so each brings its figure, and pages load again only if points changed."""
    after = entry.reached or 0
    bar = {f"{entry.board.date}:{entry.board.variant}:{name}": after}
    earns_more = points_for_reach(after) != points_for_reach(before)
    memberships = Membership.objects.filter(player_id=entry.player_id)
    for league_id, scoring in memberships.values_list("league_id", "league__scoring"):
        publish(_topic(league_id), bar)
        if earns_more and scoring == League.Scoring.FRIENDLY:
            announce(league_id)


def _topic(league_id: UUID) -> str:
    return f"league:{league_id}"
