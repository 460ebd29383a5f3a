"""What the daily boards do when a game ends or an account changes."""

from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.signals import listing_changed
from daily import announcing, entries, fair_boards, reach, results
from daily.leagues import events, membership
from games.models import Game
from games.signals import fair_deal_pooled, game_changed, game_ended, game_scored


@receiver(game_changed)
def record_progress(game: Game, furthest_before: int, clock_changed: bool, **_: Any) -> None:
    """A daily game is limited until its board closes."""
    if game.board_date is None or game.is_over or not game.is_limited(game.acted_at):
        return
    if game.furthest > furthest_before:
        reach.record_rise(game, furthest_before)
    if clock_changed:
        events.announce_player(game.player_id)


@receiver(game_ended)
def record_ending(game: Game, **_: Any) -> None:
    entries.record_ending(game)


@receiver(game_scored)
def show_skill(game: Game, **_: Any) -> None:
    if game.board_date is not None:
        events.announce_player(game.player_id)


@receiver(fair_deal_pooled)
def use_fair_deal(**_: Any) -> None:
    fair_boards.replace_with_fair_deals()


@receiver(listing_changed)
def follow_listing(player: Player, **_: Any) -> None:
    results.follow_listing(player.pk)


@receiver(post_save, sender=User)
def follow_ban_or_rename(
    instance: User, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if created or raw or (update_fields and not update_fields & {"is_active", "username"}):
        return
    if update_fields is None or "is_active" in update_fields:
        results.follow_ban(instance.player.pk)
        if not instance.is_active:
            membership.replace_invites_known_to(instance.player)
    announcing.history_changed(instance.player.pk)


@receiver(pre_delete, sender=Player)
def forget_player(instance: Player, **_: Any) -> None:
    if instance.user_id is not None:
        results.withdraw_player(instance.pk)
        if User.objects.filter(pk=instance.user_id, is_active=False).exists():
            membership.replace_invites_known_to(instance)
        membership.leave_all(instance)
