"""Reads a running site's races, for `Site.call`."""

from games.races.models import Race


def lines() -> dict[str, list[str]]:
    """A winning line for each lobby's latest race."""
    races = Race.objects.order_by("number").values_list("lobby__code", "deal__line")
    return {code: line.split() for code, line in races}
