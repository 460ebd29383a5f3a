"""What staff can do to results and players, and how rankings follow a change to an account."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Player, User
from accounts.players import lock_player
from accounts.signals import listing_changed
from config.base.errors import ApiError
from daily import days, events, results
from daily.leagues import membership
from daily.leagues.seasons.closing import keep_without_name
from daily.models import REASON_LENGTH, Entry, StreakRepair
from daily.results import revising

MAX_REPAIR_DAYS = 366


def approve(entry: Entry) -> Entry:
    """Let a held win rank."""
    with revising(entry.player_id, entry.game_id) as (current,):
        if not current.too_fast:
            raise ApiError("not_held", f"The result of {current} was never held.", 409)
        current.approved = True
    return current


def withdraw_approval(entry: Entry) -> Entry:
    with revising(entry.player_id, entry.game_id) as (current,):
        current.approved = False
    return current


def disqualify(entry: Entry, reason: str) -> Entry:
    """The player is shown the reason."""
    reason = reason.strip()
    if not 0 < len(reason) <= REASON_LENGTH:
        raise ApiError("invalid_reason", f"Give a reason, of {REASON_LENGTH} characters at most.")
    with revising(entry.player_id, entry.game_id) as (current,):
        current.disqualified_for = reason
    return current


def reinstate(entry: Entry) -> Entry:
    """Reverse a disqualification. A win that was held is held again."""
    with revising(entry.player_id, entry.game_id) as (current,):
        current.disqualified_for = ""
    return current


def ban(user: User) -> None:
    """End their logins, and disqualify their results for as long as the ban lasts."""
    _set_active(user, False)


def unban(user: User) -> None:
    _set_active(user, True)


@transaction.atomic
def _set_active(user: User, active: bool) -> None:
    lock_player(user.player.pk)
    # The post_save receiver below does the rest, so any other way to ban has the same effect.
    user.is_active = active
    user.save(update_fields=["is_active"])


@transaction.atomic
def repair_streak(player: Player, first: date, last: date) -> None:
    """Count each day from first to last as won. Deleting its StreakRepair reverses that."""
    length = (last - first).days + 1
    if not 0 < length <= MAX_REPAIR_DAYS:
        detail = f"Give the earlier day first, and {MAX_REPAIR_DAYS} days at most."
        raise ApiError("invalid_days", detail)
    if last > days.today(player) or first < days.day_of(player.created_at):
        raise ApiError("invalid_days", "Give days from the player's first visit up to today.")
    lock_player(player.pk)
    repairs = [StreakRepair(player=player, date=first + n * days.ONE_DAY) for n in range(length)]
    StreakRepair.objects.bulk_create(repairs, ignore_conflicts=True)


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
    events.history_changed(instance.player.pk)


@receiver(pre_delete, sender=Player)
def forget_player(instance: Player, **_: Any) -> None:
    if instance.user_id is not None:
        results.withdraw_player(instance.pk)
        if User.objects.filter(pk=instance.user_id, is_active=False).exists():
            membership.replace_invites_known_to(instance)
        membership.leave_all(instance)
        keep_without_name(instance)
