"""Changes a player's reminder choices and devices."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts import mail
from accounts.addresses import verified_address
from accounts.models import Mail, Player
from accounts.players import lock_player
from config.base.errors import ApiError
from daily.reminders import push
from daily.reminders.models import Device, Subscriber
from daily.reminders.queue import next_due
from daily.reminders.tasks import MAIL_TOPIC

MAX_DEVICES = 10
WINS_BEFORE_OFFER = 2


def subscriber_of(player: Player) -> Subscriber:
    """Unsaved, with the defaults, for a player who has never been asked."""
    found = Subscriber.objects.filter(player=player).first()
    subscriber = found or Subscriber()
    subscriber.player = player
    return subscriber


def is_offer_due(player: Player) -> bool:
    """Any change, even an empty one, ends the offer for good."""
    if Subscriber.objects.filter(player=player).exists():
        return False
    wins = player.entries.filter(finished_at__isnull=False)
    return wins[:WINS_BEFORE_OFFER].count() == WINS_BEFORE_OFFER


def can_be_mailed(player: Player) -> bool:
    return player.user is not None and verified_address(player.user) is not None


def change(player: Player, changes: Mapping[str, Any]) -> None:
    if changes.get("by_mail"):
        mail.check_on()
        if not can_be_mailed(player):
            raise ApiError(
                "no_verified_address", gettext("Reminders by mail need a verified address."), 409
            )
    with _edit(player) as subscriber:
        for name, value in changes.items():
            setattr(subscriber, name, value)
        subscriber.stopped, subscriber.unanswered_since = False, None


def add_device(player: Player, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser is one player's at a time, so this takes it from whoever had it."""
    if not push.is_allowed(endpoint):
        detail = gettext(
            "This browser's push service is not one that this site knows. Its host can "
            "add it to YUKON_PUSH_HOSTS."
        )
        raise ApiError("unknown_push_service", detail)
    if not push.are_keys(p256dh, auth):
        raise ApiError(
            "invalid_push_keys", gettext("These are not the keys of a push subscription.")
        )
    with _edit(player) as subscriber:
        values = {"subscriber": subscriber, "p256dh": p256dh, "auth": auth}
        Device.objects.update_or_create(values | {"created_at": timezone.now()}, endpoint=endpoint)
        oldest = subscriber.devices.order_by("-created_at", "-pk")[MAX_DEVICES:]
        Device.objects.filter(pk__in=[device.pk for device in oldest]).delete()
        subscriber.stopped, subscriber.unanswered_since = False, None


def remove_device(player: Player, endpoint: str) -> None:
    device = Device.objects.filter(subscriber_id=player.pk, endpoint=endpoint)
    if device.exists():
        with _edit(player):
            device.delete()


def stop_mail(player: Player) -> None:
    with _edit(player) as subscriber:
        subscriber.by_mail = False


@contextmanager
def _edit(player: Player) -> Iterator[Subscriber]:
    """Yield the locked subscriber for changes. Then save it, with its next due time."""
    with transaction.atomic():
        player = lock_player(player.pk)
        subscriber, _ = Subscriber.objects.select_for_update(no_key=True).get_or_create(
            player=player
        )
        subscriber.player = player
        yield subscriber
        is_on = not subscriber.stopped and (subscriber.by_mail or subscriber.devices.exists())
        subscriber.due_at = (
            next_due(subscriber.local_time, subscriber.zone, timezone.now()) if is_on else None
        )
        subscriber.save()
        if not subscriber.by_mail:
            Mail.objects.filter(address__user__player=player, topic__startswith=MAIL_TOPIC).delete()
