"""Queues reminders of what league mates have just done."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from config.base.jobs.queueing import enqueue
from daily.models import Entry, Membership
from daily.reminders.models import Reminder, Subscriber
from daily.reminders.sweep import LATEST

# After this long, the race has most likely begun or been given up.
RACE_NEWS_FOR = timedelta(minutes=10)


def listening_mates(player_id: int) -> QuerySet[Subscriber]:
    """Those who share a league with the player, and would hear of a beaten time."""
    leagues = Membership.objects.filter(player_id=player_id).values("league")
    mates = Membership.objects.filter(league__in=leagues).exclude(player_id=player_id)
    return _listening().filter(beaten=True, player__in=mates.values("player"))


def tell_the_beaten(game_id: UUID) -> None:
    """A player hears once a board, of the first mate to pass them."""
    ranked = Entry.objects.filter(state=Entry.State.RANKED)
    win = ranked.filter(game_id=game_id).first()
    if win is None or win.finished_at is None:
        return
    passed = ranked.filter(
        board_id=win.board_id,
        player__in=listening_mates(win.player_id).values("player"),
        elapsed_ms__gt=win.elapsed_ms,
        finished_at__lte=win.finished_at,
    )
    ids = passed.values_list("player_id", flat=True)
    _queue(
        ids, Reminder.Kind.BEATEN, str(win.board_id), {"entry": win.pk}, win.finished_at + LATEST
    )


def note_race(league_id: UUID, host_id: int, path: str) -> None:
    """For whoever opens a league's race, whose page is at `path`. A worker does the rest."""
    task = "daily.reminders.tasks.tell_of_race"
    enqueue(task, str(league_id), host_id, path, int(timezone.now().timestamp()))


def tell_of_race(league_id: UUID, host_id: int, path: str, timestamp: int) -> None:
    """However many races a league opens, its members hear of one in each ten minutes."""
    members = Membership.objects.filter(league_id=league_id).exclude(player_id=host_id)
    listening = _listening().filter(race=True, player__in=members.values("player"))
    _queue(
        listening.values_list("pk", flat=True),
        Reminder.Kind.RACE,
        f"{league_id}:{timestamp // RACE_NEWS_FOR.seconds}",
        {"league": str(league_id), "host": host_id, "path": path},
        datetime.fromtimestamp(timestamp, UTC) + RACE_NEWS_FOR,
    )


def _listening() -> QuerySet[Subscriber]:
    return Subscriber.objects.filter(due_at__isnull=False)


def _queue(
    ids: Iterable[int], kind: str, occasion: str, about: dict[str, str | int], until: datetime
) -> None:
    reminders = [
        Reminder(subscriber_id=each, kind=kind, occasion=occasion, about=about, expires_at=until)
        for each in ids
    ]
    Reminder.objects.bulk_create(reminders, ignore_conflicts=True)
