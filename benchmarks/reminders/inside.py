"""The parts that run on the site's data, through `Site.call`."""

import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player, User
from config.base.jobs import enqueue
from daily.reminders import queue
from daily.reminders.models import Device, Subscriber
from daily.reminders.tasks import sweep_reminders, waiting

ZONES = ("America/Whitehorse", "Europe/London", "Asia/Kolkata", "Australia/Sydney")
AT_ONCE = 2000


def fill(count: int, device: dict[str, str]) -> None:
    """Subscribers with a device each, none of them due within the hour."""
    later = timezone.now() + timedelta(hours=1)
    for first in range(0, count, AT_ONCE):
        numbers = range(first, min(first + AT_ONCE, count))
        users = User.objects.bulk_create(User(username=f"p{number}") for number in numbers)
        players = Player.objects.bulk_create(Player(user=user) for user in users)
        subscribers = Subscriber.objects.bulk_create(
            Subscriber(
                player=player,
                time_zone=ZONES[player.pk % len(ZONES)],
                due_at=later + timedelta(minutes=player.pk % 1380),
            )
            for player in players
        )
        Device.objects.bulk_create(
            Device(subscriber=each, **device | {"endpoint": f"{device['endpoint']}{each.pk}"})
            for each in subscribers
        )


@transaction.atomic
def time_sweep(due: int) -> dict[str, float]:
    """Seconds to find those due, and to find, queue and move them all on. It is then undone."""
    _make_due(due)
    started = time.perf_counter()
    found = len(queue.due().values_list("pk", flat=True))
    finding = time.perf_counter() - started
    while queue.take_batch():
        pass
    sweeping = time.perf_counter() - started - finding
    queued = waiting().count()
    transaction.set_rollback(True)
    return {"found": found, "finding": finding, "queued": queued, "sweeping": sweeping}


def start_sweep(due: int) -> None:
    _make_due(due)
    enqueue(sweep_reminders)


def _make_due(count: int) -> None:
    chosen = Subscriber.objects.order_by("token").values("pk")[:count]
    Subscriber.objects.filter(pk__in=chosen).update(due_at=timezone.now())
