"""Reads and hurries a running site's races, for `Site.call`."""

from django.utils import timezone

from games.races.events import publish_times
from games.races.models import Race


def lines() -> dict[str, list[str]]:
    """A winning line for each lobby's latest race."""
    races = Race.objects.order_by("number").values_list("lobby__code", "deal__line")
    return {code: line.split() for code, line in races}


def skip_countdown(code: str) -> list[str]:
    """Start the lobby's latest race now, and give its winning line."""
    race = Race.objects.filter(lobby__code=code).latest("number")
    race.starts_at = min(race.starts_at, timezone.now())
    race.save(update_fields=["starts_at"])
    publish_times(race.lobby)
    return race.deal.line.split()
