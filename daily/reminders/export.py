"""A player's reminders, for the download of their data."""

from typing import Any

from accounts.models import Player
from daily.reminders.api import ReminderChoicesSerializer
from daily.reminders.models import Subscriber


def reminder_data(player: Player) -> dict[str, Any]:
    subscriber = Subscriber.objects.filter(player=player).first()
    if subscriber is None:
        return {}
    return {
        **ReminderChoicesSerializer(subscriber).data,
        "stopped": subscriber.stopped,
        "unanswered_since": subscriber.unanswered_since,
        "devices": list(subscriber.devices.values("endpoint", "created_at")),
        "recent": list(subscriber.reminders.values("kind", "occasion")),
    }
