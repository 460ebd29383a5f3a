"""The daily boards' part of "download my data"."""

from dataclasses import asdict
from typing import Any

from django.db.models import F

from accounts.models import Player
from daily.leagues.reactions import given_by
from daily.medals import medals_of
from daily.streaks import streak_of


def player_data(player: Player) -> dict[str, Any]:
    """Holds dates and UUIDs, so it needs Django's JSON encoder."""
    entries = player.entries.order_by("board__date", "board__variant").values(
        *("game_id", "state", "finished_at", "elapsed_ms", "moves", "undos", "breaks", "assisted"),
        *("points", "late", "revealed", "resigned", "too_fast", "approved", "disqualified_for"),
        "reached",
        date=F("board__date"),
        variant=F("board__variant"),
    )
    standings = player.standings.order_by("ladder").values("ladder", "points", "wins", "total_ms")
    leagues = player.memberships.order_by("pk").values("joined_at", name=F("league__name"))
    return {
        "daily_entries": list(entries),
        "standings": list(standings),
        "streak": asdict(streak_of(player)),
        "streak_repairs": list(player.repairs.order_by("date").values_list("date", flat=True)),
        "leagues": list(leagues),
        "reactions": given_by(player),
        "medals": [asdict(month) for month in medals_of(player)],
    }
