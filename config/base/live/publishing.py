import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import transaction
from rest_framework.utils.encoders import JSONEncoder

from config.base.live.channel import channel


def publish(topic: str, data: Mapping[str, Any] | None = None) -> None:
    """Tell the topic's followers once the current transaction, if any, has committed.

    Without `data`, they load the topic again. With it, they all get that same data.
    """
    message = json.dumps([topic, data], cls=JSONEncoder)
    transaction.on_commit(partial(channel().send, message))


def end_streams(player_id: int) -> None:
    """For when a player loses a right. Their pages connect again, and are checked again."""
    publish(caller_name(player_id))


def caller_name(player_id: int) -> str:
    return f"player:{player_id}"
