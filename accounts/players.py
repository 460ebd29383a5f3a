"""Locks, changes and deletes a player's rows."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.signals import listing_changed, player_leaving
from config.base.rate_limits import RateLimit

# The first lock of every change to a player's rows, and the order of the rest.
#
# A transaction takes those that it needs in this order, so no two can wait for each other:
#
# 1. players, by id, which also guards their users, ways in, mail, entries, standings and reviews
# 2. subscribers to reminders
# 3. a game
# 4. the lobbies of races, by id, then their racers
# 5. `daily.models.SCHEDULE`, then `daily.models.RESULTS`
# 6. a deal
# 7. tallies, by name and band
# 8. leagues, by id
# 9. an invitation
#
# Each lasts until the transaction ends. On SQLite a transaction has the whole file anyway.


def lock_player(player_id: int) -> Player:
    """Raises Player.DoesNotExist if the account was deleted while the request was on its way."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id, is_deleted=False)


def lock_players(which: Q) -> list[Player]:
    return list(Player.objects.select_for_update(no_key=True).filter(which).order_by("pk"))


@receiver(pre_save, sender=User)
def lock_player_before_user(instance: User, **_: Any) -> None:
    """Outside a transaction, the user's row is let go at once."""
    if instance.pk and transaction.get_connection().in_atomic_block:
        lock_players(Q(user=instance))


@receiver(post_save, sender=User)
def give_user_a_player(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        Player.objects.create(user=instance)


@transaction.atomic
def delete_user(user: User, *, by_staff: bool = False) -> None:
    """Locks before Django lists what to delete, so that nothing can be added to the list."""
    player = lock_player(user.player.pk)
    if by_staff:
        # They go as a banned player does, so the leagues' links that they know are replaced.
        User.objects.filter(pk=user.pk).update(is_active=False)
    player_leaving.send(Player, player=player)
    user.delete()


# Each flip touches all of a player's results. Only returning is limited, so hiding always works.
RETURNS = RateLimit("returns to public boards", 3)


@transaction.atomic
def change_profile(player: Player, preferences: dict[str, Any], listed: bool | None) -> Player:
    """Preferences merge, so that two devices that change different ones both keep theirs."""
    player = lock_player(player.pk)
    was_listed = player.listed
    if listed and not was_listed:
        RETURNS.spend(player.pk)
    player.preferences |= preferences
    player.listed = was_listed if listed is None else listed
    player.save(update_fields=["preferences", "listed"])
    if player.listed != was_listed:
        listing_changed.send(Player, player=player)
    return player
