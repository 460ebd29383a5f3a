"""What races do when a game or an account changes."""

from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.signals import guest_joined, player_leaving
from games.models import Game
from games.races import moving, seats
from games.signals import game_changed


@receiver(game_changed)
def follow_game(game: Game, **_: Any) -> None:
    # Other watched games allow help, and so need not pay for a query.
    if not game.may_get_help:
        moving.follow(game)


@receiver(guest_joined)
def keep_guest_seats(guest_id: int, player: Player, **_: Any) -> None:
    seats.hand_over(guest_id, player)


@receiver(player_leaving)
def leave_lobbies(player: Player, **_: Any) -> None:
    seats.leave_all(player.pk)


@receiver(pre_save, sender=User)
def leave_lobbies_at_ban(
    instance: User, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    """Before the save, since the rankings follow after it, and a lobby's lock comes first."""
    is_saved = update_fields is None or "is_active" in update_fields
    if instance.pk and not raw and is_saved and not instance.is_active:
        seats.leave_all(instance.player.pk)
