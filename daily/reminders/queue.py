"""Queues reminders: at each subscriber's chosen time, and for what league mates have just done."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from daily import days
from daily.day_rules import GRACE
from daily.leagues.models import Membership
from daily.leagues.tables import ONE_WEEK, Week
from daily.models import Entry
from daily.reminders.models import Reminder, Subscriber

logger = logging.getLogger(__name__)

# A reminder that has not been sent this long after it was due is dropped.
EXPIRES_AFTER = timedelta(minutes=30)
# Sent rows prevent duplicates, so they are kept until their occasion cannot recur.
KEEP_FOR = timedelta(days=3)
SUBSCRIBERS_AT_ONCE = 500
# After this long, the race has most likely begun or been given up.
RACE_EXPIRES_AFTER = timedelta(minutes=10)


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
    locked = (
        due().select_related("player").select_for_update(skip_locked=True, no_key=True, of=["self"])
    )
    batch = list(locked[:SUBSCRIBERS_AT_ONCE])
    if not batch:
        return False
    Reminder.objects.bulk_create(_reminders_for(batch, now), ignore_conflicts=True)
    moved = defaultdict(list)
    for subscriber in batch:
        moved[next_due(subscriber.local_time, subscriber.zone, now)].append(subscriber.pk)
    for moment, ids in moved.items():
        Subscriber.objects.filter(pk__in=ids).update(due_at=moment)
    return True


def follow_zone(player_id: int, time_zone: str) -> None:
    """Move a player's next reminder to their chosen time in a new zone."""
    for subscriber in _subscribed().select_for_update(no_key=True).filter(pk=player_id):
        subscriber.due_at = next_due(subscriber.local_time, time_zone, timezone.now())
        subscriber.save(update_fields=["due_at"])


def delete_old_reminders() -> None:
    old = Reminder.objects.filter(expires_at__lt=timezone.now() - KEEP_FOR)
    Reminder.objects.filter(pk__in=old.values("pk")[: 10 * SUBSCRIBERS_AT_ONCE]).delete()


def _reminders_for(batch: list[Subscriber], now: datetime) -> Iterator[Reminder]:
    present = days.Present()
    last_week = Week.around(present.day_of(None).date - ONE_WEEK)
    week_closed_at = last_week.ends_at + GRACE
    for subscriber in batch:
        due_at = subscriber.due_at
        if due_at is None or now >= due_at + EXPIRES_AFTER:
            continue
        today, ending = present.day_of(subscriber.player)
        opening = present.calendar_of(subscriber.player).end_of(today - days.ONE_DAY)
        if subscriber.board and due_at >= opening:
            yield Reminder(
                subscriber=subscriber,
                kind=Reminder.Kind.BOARD,
                occasion=str(today),
                expires_at=min(due_at + EXPIRES_AFTER, ending),
            )
        # An hour to spare, for the day on which the player's clocks go back.
        if subscriber.week and week_closed_at <= due_at < week_closed_at + timedelta(hours=25):
            yield Reminder(
                subscriber=subscriber,
                kind=Reminder.Kind.WEEK,
                occasion=str(last_week.first_day),
                expires_at=due_at + EXPIRES_AFTER,
            )


def subscribed_mates(player_id: int) -> QuerySet[Subscriber]:
    """Those who share a league with the player, and want to know when their time is beaten."""
    leagues = Membership.objects.filter(player_id=player_id).values("league")
    mates = Membership.objects.filter(league__in=leagues).exclude(player_id=player_id)
    return _subscribed().filter(beaten=True, player__in=mates.values("player"))


def queue_beaten(game_id: UUID) -> None:
    """A player hears once a board, of the first mate to pass them."""
    ranked = Entry.objects.filter(state=Entry.State.RANKED)
    win = ranked.filter(game_id=game_id).first()
    if win is None or win.finished_at is None:
        return
    passed = ranked.filter(
        board_id=win.board_id,
        player__in=subscribed_mates(win.player_id).values("player"),
        elapsed_ms__gt=win.elapsed_ms,
        finished_at__lte=win.finished_at,
    )
    ids = passed.values_list("player_id", flat=True)
    _queue(
        ids,
        Reminder.Kind.BEATEN,
        str(win.board_id),
        {"entry": win.pk},
        win.finished_at + EXPIRES_AFTER,
    )


def queue_race(league_id: UUID, host_id: int, path: str, timestamp: int) -> None:
    """However many races a league opens, its members hear of one in each ten minutes."""
    members = Membership.objects.filter(league_id=league_id).exclude(player_id=host_id)
    subscribed = _subscribed().filter(race=True, player__in=members.values("player"))
    _queue(
        subscribed.values_list("pk", flat=True),
        Reminder.Kind.RACE,
        f"{league_id}:{timestamp // RACE_EXPIRES_AFTER.seconds}",
        {"league": str(league_id), "host": host_id, "path": path},
        datetime.fromtimestamp(timestamp, UTC) + RACE_EXPIRES_AFTER,
    )


def _subscribed() -> QuerySet[Subscriber]:
    return Subscriber.objects.filter(due_at__isnull=False)


def _queue(
    ids: Iterable[int], kind: str, occasion: str, about: dict[str, str | int], until: datetime
) -> None:
    reminders = [
        Reminder(subscriber_id=each, kind=kind, occasion=occasion, about=about, expires_at=until)
        for each in ids
    ]
    Reminder.objects.bulk_create(reminders, ignore_conflicts=True)
