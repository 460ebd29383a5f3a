"""Ends a player's live streams when their login may have ended."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.signals import player_leaving
from config.base.live import end_streams


@receiver(user_logged_out)
def end_at_logout(user: User | None, **_: Any) -> None:
    if user:
        end_streams(user.player.pk)


@receiver(post_save, sender=User)
def end_at_ban_or_new_password(
    instance: User, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if not created and not raw and update_fields != frozenset(["last_login"]):
        end_streams(instance.player.pk)


@receiver(player_leaving)
def end_at_deletion(player: Player, **_: Any) -> None:
    end_streams(player.pk)
