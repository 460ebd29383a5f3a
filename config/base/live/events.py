"""Publishes events from any process to every web process."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from rest_framework.utils.encoders import JSONEncoder

from config.base.store import store


def publish(topic: str, data: Mapping[str, Any] | None = None) -> None:
    """Tell the topic's followers once the current transaction, if any, has committed.

    Without `data`, they load the topic again. With it, they all get that same data.
    """
    _send([topic, data])


def publish_at(topic: str, moment: datetime) -> None:
    """Have the topic's followers load it again at that moment.

    The web processes keep the time. One that starts later gets it from the `moments` of its kind.
    """
    _send([topic, None, moment.timestamp()])


def end_streams(player_id: int) -> None:
    """For when a player loses a right. Their pages connect again, and are checked again."""
    publish(caller_name(player_id))


def caller_name(player_id: int) -> str:
    return f"player:{player_id}"


def _send(message: list[Any]) -> None:
    text = json.dumps(message, cls=JSONEncoder)
    transaction.on_commit(lambda: store().use(lambda backend: backend.publish(text), None))
