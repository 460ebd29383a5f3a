"""A race's live events. Every listener gets the same ones, so they hold no cards."""

from datetime import datetime

from django.utils import timezone

from config.base.live import publish, publish_at
from games.races import progress
from games.races.models import Lobby, Race, Racer


def publish_change(lobby: Lobby) -> None:
    """Ask listeners to read the race again."""
    publish(f"race:{lobby.code}", {"changed": True})
    if lobby.league_id:
        publish(f"invitations:{lobby.league_id}")


def publish_times(lobby: Lobby) -> None:
    """Publish a change now, and schedule one for each of `moments_ahead`."""
    publish_change(lobby)
    for moment in moments_ahead(lobby.code):
        publish_at(f"race:{lobby.code}", moment)


def moments_ahead(code: str) -> list[datetime]:
    """When the lobby's race will start and end, and when a program or a recording will win it."""
    race = Race.objects.filter(lobby__code=code, is_settled=False).first()
    if race is None:
        return []
    times = race.racers.filter(place=None).values_list("elapsed_ms", flat=True)
    moments = [race.starts_at, *(race.moment_at(ms) for ms in times if ms), race.ends_at]
    return [moment for moment in moments if timezone.now() < moment <= race.ends_at]


def publish_move(code: str, racer: Racer) -> None:
    """Publish all that a move changes, so that rivals need not read the race again."""
    figures = {
        "number": racer.race.number,
        "version": racer.version,
        "moves": racer.moves,
        "how_far": progress.latest(racer.progress),
    }
    publish(f"race:{code}", {str(racer.seat_id): figures})
