"""What staff can do to results and players. Rankings follow in the same transaction."""

from datetime import date

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import Player, User
from config.base.errors import Refusal
from daily import days
from daily.models import REASON_LENGTH, Entry, StreakRepair
from daily.results import revising

MAX_REPAIR_DAYS = 366


def approve(entry: Entry) -> Entry:
    """Let a held win rank."""
    with revising(entry.player_id, entry.game_id) as (current,):
        if not current.too_fast:
            raise Refusal("not_held", f"The result of {current} was never held.", 409)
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
        raise Refusal("invalid_reason", f"Give a reason, of {REASON_LENGTH} characters at most.")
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
    # daily.receivers hears the save, so a ban by any other route has the same effect.
    user.is_active = active
    user.save(update_fields=["is_active"])


@transaction.atomic
def repair_streak(player: Player, first: date, last: date) -> None:
    """Count each day from first to last as won. Deleting its StreakRepair reverses that."""
    length = (last - first).days + 1
    if not 0 < length <= MAX_REPAIR_DAYS:
        detail = f"Give the earlier day first, and {MAX_REPAIR_DAYS} days at most."
        raise Refusal("invalid_days", detail)
    if last > days.today() or first < days.day_of(player.created_at):
        raise Refusal("invalid_days", "Give days from the player's first visit up to today.")
    lock_player(player.pk)
    repairs = [StreakRepair(player=player, date=first + n * days.ONE_DAY) for n in range(length)]
    StreakRepair.objects.bulk_create(repairs, ignore_conflicts=True)
