"""Publishes live events to open leaderboards and league pages."""

from uuid import UUID

from config.base.bursts import forget_shared, publish_shared
from config.base.live import publish
from daily.leagues.joined import league_ids_of
from daily.leagues.models import League, Membership
from daily.models import Board, Entry
from games.models import Game

# A page of an older board finds out when it next loads, within a minute.
BOARDS_ANNOUNCED = 20


def announce(league_id: UUID) -> None:
    publish(_topic(league_id))
    # A wall has a topic of its own, since the league's events of progress name members.
    publish(f"wall:{league_id}")


def announce_results(board: Board, from_play: bool = True) -> None:
    """What staff do shows at once, even in a burst."""
    topic = f"board:{board.date}:{board.variant}"
    if from_play:
        publish_shared(topic)
    else:
        forget_shared()
        publish(topic)


def announce_player(player_id: int) -> None:
    memberships = Membership.objects.filter(player_id=player_id)
    for league_id in memberships.values_list("league_id", flat=True):
        announce(league_id)


def announce_progress(game: Game) -> None:
    """Send the new figure itself, since it changes often."""
    for league_id in league_ids_of(game.player_id):
        name = game.player.user and game.player.user.username
        publish(_topic(league_id), {f"{game.board_date}:{game.variant}:{name}": game.furthest})


def announce_friendly_points(player_id: int) -> None:
    friendly = Membership.objects.filter(league__scoring=League.Scoring.FRIENDLY)
    for league_id in friendly.filter(player_id=player_id).values_list("league_id", flat=True):
        announce(league_id)


def entry_changed(entry: Entry, from_play: bool = True) -> None:
    announce_results(entry.board, from_play)
    for league_id in league_ids_of(entry.player_id):
        announce(league_id)


def history_changed(player_id: int) -> None:
    """After a change to all of a player's results, such as a ban or a new name."""
    boards = Board.objects.filter(entries__player_id=player_id).order_by("-date")
    for board in boards[:BOARDS_ANNOUNCED]:
        announce_results(board, from_play=False)
    announce_player(player_id)


def board_changed(board: Board) -> None:
    announce_results(board, from_play=False)
    memberships = Membership.objects.filter(player__entries__board=board)
    for league_id in memberships.values_list("league_id", flat=True).distinct():
        announce(league_id)


def _topic(league_id: UUID) -> str:
    return f"league:{league_id}"
