"""Locks that last until the transaction ends. Take a player's first, then a shared one.

On SQLite a transaction already has the whole file, so there they do nothing.
"""

from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet

from accounts.models import Player
from config.base.prepared import Prepared


@dataclass(frozen=True)
class SharedLock:
    """Any number of players hold it together; a change by staff waits to have it alone."""

    key: int

    def share(self) -> None:
        self._call("pg_advisory_xact_lock_shared")

    def take_alone(self) -> None:
        self._call("pg_advisory_xact_lock")

    def _call(self, function: str) -> None:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT {function}(%s)", [self.key])


# Shared to start a board; taken alone to make or change one.
SCHEDULE = SharedLock(int.from_bytes(b"schedule"))
# Shared to change one player's results; taken alone to void a board.
RESULTS = SharedLock(int.from_bytes(b"results"))


def lock_player(player_id: int) -> Player:
    if player := _locked_players.first(player_id):
        return player
    raise Player.DoesNotExist


@Prepared
def _locked_players(player_id: int) -> QuerySet[Player]:
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id)
