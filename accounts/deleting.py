"""Deletes an account while its other tabs may still be playing."""

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import Player, User
from accounts.signals import player_leaving


@transaction.atomic
def delete_user(user: User, *, by_staff: bool = False) -> None:
    """Locks before Django lists what to delete, so that nothing can be added to the list."""
    player = lock_player(user.player.pk)
    if by_staff:
        # They go as a banned player does, so the leagues' links that they know are replaced.
        User.objects.filter(pk=user.pk).update(is_active=False)
    player_leaving.send(Player, player=player)
    user.delete()
