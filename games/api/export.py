"""A player's games and the deals that they have seen, for the download of their data."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import F

from accounts.models import Player
from games.api.game_json import game_json, table_json
from games.history import in_batches
from games.models import LoggedAction

SIGHTINGS_AT_ONCE = 2000


def player_games(player: Player) -> Iterator[list[Any]]:
    """A batch at a time."""
    for games in in_batches(player.games.select_related("deal")):
        logs = defaultdict(list)
        rows = LoggedAction.objects.filter(game__in=games).order_by("game_id", "number")
        for game_id, text, at_ms in rows.values_list("game_id", "text", "at_ms"):
            logs[game_id].append({"action": text, "at_ms": at_ms})
        yield [
            {
                **game_json(game),
                "dealt": table_json(game.deal.start)["position"],
                "finished_at": game.finished_at,
                "actions": logs[game.pk],
            }
            for game in games
        ]


def seen_deals(player: Player) -> Iterator[list[Any]]:
    """A batch at a time. By number, as the admin names them: a code could give a board away."""
    rest = rows = player.sightings.order_by("deal_id").values(
        "deal_id", "at", variant=F("deal__variant")
    )
    while batch := list(rest[:SIGHTINGS_AT_ONCE]):
        yield batch
        rest = rows.filter(deal_id__gt=batch[-1]["deal_id"])
