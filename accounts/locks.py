"""The first lock of every change to a player's rows, and the order of the rest.

A transaction takes those that it needs in this order, so no two can wait for each other:

1. players, by id, which also guards their users, ways in, mail, entries, standings and reviews
2. subscribers to reminders
3. a game
4. the lobbies of races, by id, then their racers
5. `daily.locks.SCHEDULE`, then `daily.locks.RESULTS`
6. a deal
7. tallies, by name and band
8. leagues, by id
9. an invitation

Each lasts until the transaction ends. On SQLite a transaction has the whole file anyway.
"""

from django.db.models import Q

from accounts.models import Player


def lock_player(player_id: int) -> Player:
    """Raises Player.DoesNotExist if the account was deleted while the request was on its way."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id, is_deleted=False)


def lock_players(which: Q) -> list[Player]:
    return list(Player.objects.select_for_update(no_key=True).filter(which).order_by("pk"))
