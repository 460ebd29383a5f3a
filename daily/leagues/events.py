"""Tells a league's open pages what changed."""

from uuid import UUID

from config.base.live import publish
from daily.leagues.scoring import points_for_reach
from daily.models import Board, League, Membership
from games.models import Game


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


def announce_rise(game: Game, name: str, before: int) -> None:
    """Rises are many, so each brings its figure, and pages load again only if points changed."""
    bar = {f"{game.board_date}:{game.variant}:{name}": game.furthest}
    earns_more = points_for_reach(game.furthest) != points_for_reach(before)
    memberships = Membership.objects.filter(player_id=game.player_id)
    for league_id, scoring in memberships.values_list("league_id", "league__scoring"):
        publish(_topic(league_id), bar)
        if earns_more and scoring == League.Scoring.FRIENDLY:
            announce(league_id)


def _topic(league_id: UUID) -> str:
    return f"league:{league_id}"
