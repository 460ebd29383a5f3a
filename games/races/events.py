"""What listeners are told. All of a lobby's get the same, so no card goes in."""

from config.base.live import publish
from games.races import progress
from games.races.models import Lobby, Racer


def tell_change(lobby: Lobby) -> None:
    """Whoever listens should read the race again."""
    publish(f"race:{lobby.code}", {"changed": True})
    if lobby.league_id:
        publish(f"invitations:{lobby.league_id}")


def tell_move(racer: Racer) -> None:
    """All that a move changes, so that no rival has to ask."""
    race = racer.race
    figures = {
        "number": race.number,
        "version": racer.version,
        "moves": racer.moves,
        "how_far": progress.latest(racer.progress),
    }
    publish(f"race:{race.lobby.code}", {str(racer.seat_id): figures})
