"""A player's games, for the download of their data."""

from collections.abc import Iterator
from typing import Any

from accounts.models import Player
from games.api.game_json import game_json, table_json


def player_games(player: Player) -> Iterator[dict[str, Any]]:
    games = player.games.select_related("deal").prefetch_related("log").order_by("started_at")
    for game in games.iterator(chunk_size=100):
        yield game_json(game) | {
            "dealt": table_json(game.deal.start)["position"],
            "finished_at": game.finished_at,
            "actions": [{"action": row.text, "at_ms": row.at_ms} for row in game.log.all()],
        }
