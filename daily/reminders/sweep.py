"""Finds the subscribers whose chosen time has come."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from daily import days
from daily.leagues.weeks import ONE_WEEK, Week
from daily.models import GRACE
from daily.reminders.models import Reminder, Subscriber

logger = logging.getLogger(__name__)

# What has not gone out this long after its moment never does.
LATEST = timedelta(minutes=30)
# Longer than any occasion can come round again.
KEEP_FOR = timedelta(days=3)
BATCH = 500


def next_due(local_time: time, time_zone: str, after: datetime) -> datetime:
    """A time that the clocks skip comes an hour later, and one that they repeat comes once."""
    try:
        zone = ZoneInfo(time_zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        # Stored on a machine that had such a file. It must not stop everybody's sweep.
        logger.warning("A reminder follows the site's time zone, since %r is unknown.", time_zone)
        zone = timezone.get_default_timezone()
    day = after.astimezone(zone).date()
    while (moment := datetime.combine(day, local_time, zone).astimezone(UTC)) <= after:
        day += days.ONE_DAY
    return moment


def due() -> QuerySet[Subscriber]:
    return Subscriber.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


@transaction.atomic
def take_batch() -> bool:
    """Queue reminders for some who are due, and move them on a day. False if nobody was."""
    now = timezone.now()
    batch = list(due().select_for_update(skip_locked=True, no_key=True)[:BATCH])
    if not batch:
        return False
    Reminder.objects.bulk_create(_reminders_for(batch, now), ignore_conflicts=True)
    moved = defaultdict(list)
    for subscriber in batch:
        moved[next_due(subscriber.local_time, subscriber.time_zone, now)].append(subscriber.pk)
    for moment, ids in moved.items():
        Subscriber.objects.filter(pk__in=ids).update(due_at=moment)
    return True


def prune() -> None:
    old = Reminder.objects.filter(expires_at__lt=timezone.now() - KEEP_FOR)
    Reminder.objects.filter(pk__in=old.values("pk")[: 10 * BATCH]).delete()


def _reminders_for(batch: list[Subscriber], now: datetime) -> Iterator[Reminder]:
    today = days.today()
    opening, ending = days.span(today)
    last_week = Week.around(today - ONE_WEEK)
    week_closed_at = last_week.ends_at + GRACE
    for subscriber in batch:
        due_at = subscriber.due_at
        if due_at is None or now >= due_at + LATEST:
            continue
        if subscriber.board and due_at >= opening:
            yield Reminder(
                subscriber=subscriber,
                kind=Reminder.Kind.BOARD,
                occasion=str(today),
                expires_at=min(due_at + LATEST, ending),
            )
        # An hour to spare, for the day on which the player's clocks go back.
        if subscriber.week and week_closed_at <= due_at < week_closed_at + timedelta(hours=25):
            yield Reminder(
                subscriber=subscriber,
                kind=Reminder.Kind.WEEK,
                occasion=str(last_week.first_day),
                expires_at=due_at + LATEST,
            )
