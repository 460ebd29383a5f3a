"""Locks, changes and deletes a player's rows.

This is the lock order of the whole project. A transaction takes the locks that it needs in this
order and holds them until it ends, so no two can deadlock:

1. players, by id. This lock also guards their users, login methods, mail, entries, standings
   and reviews
2. subscribers to reminders
3. a game
4. the lobbies of races, by id, then their racers
5. `daily.models.SCHEDULE`, then `daily.models.RESULTS`
6. a deal
7. tallies, by name and band
8. leagues, by id
9. an invitation

On SQLite a transaction locks the whole file anyway.
"""

from typing import Any

from django.db import connection, transaction
from django.db.models import Q
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.signals import listing_changed, player_leaving
from config.base.live import end_streams
from config.base.rate_limits import RateLimit
from config.base.sql import Columns, first_row

# Each change touches all of a player's results. Hiding is not limited, so that it always works.
RETURNS_TO_BOARDS = RateLimit("returns to public boards", 3)

# Nearly every write runs this, and the ORM takes longer to build it than the database to answer.
PLAYER = Columns(Player)
READ_PLAYER = f"SELECT {PLAYER.sql} FROM accounts_player WHERE id = %s AND NOT is_deleted"


def lock_player(player_id: int) -> Player:
    """Raises Player.DoesNotExist if the account was deleted while the request was on its way."""
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    if row := first_row(READ_PLAYER + lock, player_id):
        return PLAYER.build(row)
    raise Player.DoesNotExist


def lock_players(which: Q) -> list[Player]:
    return list(Player.objects.select_for_update(no_key=True).filter(which).order_by("pk"))


@receiver(pre_save, sender=User)
def lock_player_before_user(instance: User, **_: Any) -> None:
    """Keeps the lock order. Outside a transaction the user's row is released at once anyway."""
    if instance.pk and transaction.get_connection().in_atomic_block:
        lock_players(Q(user=instance))


@receiver(post_save, sender=User)
def give_user_a_player(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        Player.objects.create(user=instance)


@transaction.atomic
def delete_user(user: User, *, by_staff: bool = False) -> None:
    """Locks the player first, so that no related row appears after Django has collected them."""
    player = lock_player(user.player.pk)
    if by_staff:
        # Treated as a ban, so that the invitation links of their leagues are renewed.
        User.objects.filter(pk=user.pk).update(is_active=False)
    player_leaving.send(Player, player=player)
    end_streams(player.pk)
    user.delete()


@transaction.atomic
def change_profile(
    player: Player, preferences: dict[str, Any], listed: bool | None, language: str | None = None
) -> Player:
    """Preferences merge, so that two devices that change different ones both keep theirs."""
    player = lock_player(player.pk)
    was_listed = player.listed
    if listed and not was_listed:
        RETURNS_TO_BOARDS.spend(player.pk)
    player.preferences |= preferences
    player.listed = was_listed if listed is None else listed
    player.language = language or player.language
    player.save(update_fields=["preferences", "listed", "language"])
    if player.listed != was_listed:
        listing_changed.send(Player, player=player)
    return player
