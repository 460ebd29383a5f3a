"""Sends waiting reminders, a small batch in each task so that other work need not wait long."""

import logging
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import mail
from accounts.addresses import verified_address
from accounts.models import Player
from accounts.signals import player_leaving
from config.base.jobs import enqueue
from config.base.languages import ENGLISH, speaking
from config.base.site_name import site_name
from daily.leagues.joined import league_ids_of
from daily.reminders import push, queue
from daily.reminders.messages import Message, Writer
from daily.reminders.models import Device, Reminder, Subscriber
from games.models import Game, Mode
from games.signals import game_ended

logger = logging.getLogger(__name__)

UNANSWERED_FOR = timedelta(weeks=2)
MAIL_TOPIC = "reminder:"


def waiting() -> QuerySet[Reminder]:
    now = timezone.now()
    is_due = Q(retry_at=None) | Q(retry_at__lte=now)
    return Reminder.objects.filter(is_due, waiting=True, expires_at__gt=now)


def deliver_batch() -> bool:
    """False if nothing was waiting."""
    reminders = _claim()
    if not reminders:
        return False
    writer, now = Writer(), timezone.now()
    subscribers = _active_subscribers([reminder.subscriber_id for reminder in reminders], now)
    pushes: dict[Reminder, list[push.Push]] = {}
    for reminder in reminders:
        subscriber = subscribers.get(reminder.subscriber_id)
        if subscriber is None or not getattr(subscriber, reminder.kind):
            continue
        try:
            with speaking(subscriber.player.language or ENGLISH):
                if message := writer.write(reminder, subscriber.player):
                    life = reminder.expires_at - now
                    pushes[reminder] = _pushes(subscriber, reminder, message, life)
                    if subscriber.by_mail and not reminder.retry_devices:
                        _mail(subscriber, reminder, message, life)
        except Exception:
            # The rest of the batch is claimed too, and would be lost with it.
            logger.exception("Reminder %d could not be written.", reminder.pk)
    reminded = [reminder.subscriber_id for reminder in pushes]
    Subscriber.objects.filter(pk__in=reminded, unanswered_since=None).update(unanswered_since=now)
    _push(pushes)
    return True


def _pushes(
    subscriber: Subscriber, reminder: Reminder, message: Message, life: timedelta
) -> list[push.Push]:
    content = asdict(message) | {"tag": f"{reminder.kind}:{reminder.occasion}"}
    return [
        push.Push(device, content, max(int(life.total_seconds()), 0))
        for device in subscriber.devices.all()
        if not reminder.retry_devices or device.pk in reminder.retry_devices
    ]


def _push(pushes: dict[Reminder, list[push.Push]]) -> None:
    replies = push.send_all([each for group in pushes.values() for each in group])
    if gone := [each.device.pk for each, reply in replies.items() if reply.is_gone]:
        Device.objects.filter(pk__in=gone).delete()
    for reminder, group in pushes.items():
        waits = {each.device.pk: wait for each in group if (wait := replies[each].retry_after)}
        if waits:
            Reminder.objects.filter(pk=reminder.pk).update(
                waiting=True,
                retry_at=timezone.now() + timedelta(seconds=max(waits.values())),
                retry_devices=list(waits),
            )


@transaction.atomic
def _claim() -> list[Reminder]:
    oldest = waiting().order_by("expires_at").select_for_update(skip_locked=True)
    reminders = list(oldest[: push.AT_ONCE])
    Reminder.objects.filter(pk__in=[reminder.pk for reminder in reminders]).update(waiting=False)
    return reminders


def _active_subscribers(ids: list[int], now: datetime) -> dict[int, Subscriber]:
    """Also stops reminders for those with no device or mail, or no game since UNANSWERED_FOR."""
    games = Game.objects.filter(player=OuterRef("player")).order_by("-started_at")
    subscribers = (
        Subscriber.objects.filter(pk__in=ids, due_at__isnull=False, player__user__is_active=True)
        .annotate(played_at=Subquery(games.values("started_at")[:1]))
        .select_related("player__user")
        .prefetch_related("devices")
    )
    active: dict[int, Subscriber] = {}
    answered, silent, unreachable = [], [], []
    for subscriber in subscribers:
        since = subscriber.unanswered_since
        if not subscriber.by_mail and not subscriber.devices.all():
            unreachable.append(subscriber.pk)
            continue
        if since and subscriber.played_at and subscriber.played_at >= since:
            answered.append(subscriber.pk)
        # Less a margin, since the two ends are a fortnight apart give or take a delay.
        elif since and now - since >= UNANSWERED_FOR - timedelta(hours=2):
            silent.append(subscriber.pk)
            continue
        active[subscriber.pk] = subscriber
    rows = Subscriber.objects
    rows.filter(pk__in=answered).update(unanswered_since=None)
    rows.filter(pk__in=silent, unanswered_since__isnull=False).update(stopped=True, due_at=None)
    rows.filter(pk__in=unreachable, by_mail=False, devices=None).update(due_at=None)
    return active


def _mail(subscriber: Subscriber, reminder: Reminder, message: Message, life: timedelta) -> None:
    user = subscriber.player.user
    if address := user and verified_address(user):
        site = settings.YUKON_URL
        unsubscribe_url = site + reverse("unsubscribe", args=[subscriber.token])
        context = {
            "message": message,
            "name": site_name(),
            "site": site,
            "unsubscribe_url": unsubscribe_url,
        }
        mail.send(
            address,
            " ".join(message.title.split()),
            render_to_string("reminders/mail.txt", context),
            topic=MAIL_TOPIC + reminder.kind,
            headers={
                "List-Unsubscribe": f"<{unsubscribe_url}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                "Auto-Submitted": "auto-generated",
            },
            try_for=life,
            once=True,
        )


@shared_task
def sweep_reminders() -> None:
    if queue.due().exists() and queue.take_batch():
        enqueue(sweep_reminders)
    else:
        queue.delete_old_reminders()
    if waiting().exists():
        enqueue(deliver_reminders)


# A push's timeout applies to each read, so it does not stop a service that answers very slowly.
@shared_task(time_limit=30)
def deliver_reminders() -> None:
    if deliver_batch():
        enqueue(deliver_reminders)


# No sweep redoes these two, so a new name or argument loses what is queued at an upgrade.
@shared_task
def tell_the_beaten(game_id: str) -> None:
    queue.queue_beaten(UUID(game_id))
    enqueue(deliver_reminders)


@shared_task
def tell_of_race(league_id: str, host_id: int, path: str, timestamp: int) -> None:
    queue.queue_race(UUID(league_id), host_id, path, timestamp)
    enqueue(deliver_reminders)


@receiver(game_ended)
def follow_win(game: Game, **_: Any) -> None:
    """A worker queues the reminders, so that no win waits for them or fails with them."""
    is_daily_win = game.mode == Mode.DAILY and game.status == Game.Status.WON
    if (
        is_daily_win
        and league_ids_of(game.player_id)
        and queue.subscribed_mates(game.player_id).exists()
    ):
        enqueue(tell_the_beaten, str(game.pk))


@receiver(player_leaving)
def lock_subscriber(player: Player, **_: Any) -> None:
    """The sweep skips locked rows. A reminder added now would make the deletion fail."""
    Subscriber.objects.select_for_update().filter(player=player).first()
