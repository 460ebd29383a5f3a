"""A topic is `kind:name`. The app that owns a kind says who may follow it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.translation import gettext

from config.base.errors import ApiError

# Given the caller's player or None, a name, and the caller's address. Raises the error that the
# topic's own route would, and returns the name as `publish` spells it.
Check = Callable[[Any, str, str], str]
# Given that name: the coming moments at which the time alone will change the topic.
Moments = Callable[[str], list[datetime]]
# Given a player's id and that name, when they open a stream and now and then while it stays open.
OnFollow = Callable[[int, str], None]


@dataclass(frozen=True)
class Kind:
    check: Check
    pace_seconds: float
    moments: Moments
    on_follow: OnFollow | None


_kinds: dict[str, Kind] = {}


def register(
    kind: str,
    check: Check,
    pace_seconds: float = 1,
    moments: Moments = lambda _: [],
    on_follow: OnFollow | None = None,
) -> None:
    """Events of one topic that come within `pace_seconds` of each other are merged."""
    _kinds[kind] = Kind(check, pace_seconds, moments, on_follow)


def admit(player: object, topic: str, address: str) -> str:
    """The topic as it is published, if the player may follow it."""
    kind, _, name = topic.partition(":")
    try:
        if kind not in _kinds or not name:
            starts = ", ".join(f"{known}:" for known in sorted(_kinds))
            raise ApiError(
                "invalid_topic",
                gettext("A topic is a name after one of %(choices)s") % {"choices": starts},
            )
        return f"{kind}:{_kinds[kind].check(player, name, address)}"
    except ApiError as refusal:
        refusal.extra["topic"] = topic
        raise


def pace_of(topic: str) -> float:
    return _kinds[topic.partition(":")[0]].pace_seconds


def moments_of(topic: str) -> list[float]:
    kind, _, name = topic.partition(":")
    return [moment.timestamp() for moment in _kinds[kind].moments(name)]


def follow_calls(player_id: int, followed: Iterable[str]) -> list[Callable[[], None]]:
    """The `on_follow` of each topic that has one, with its arguments."""
    parts = (topic.partition(":") for topic in followed)
    return [
        partial(call, player_id, name)
        for kind, _, name in parts
        if (call := _kinds[kind].on_follow)
    ]


# The comment lets a page see that no proxy is holding the stream back.
OPENING = b"retry: 3000\n: open\n\n"


@dataclass(frozen=True)
class Subscription:
    caller: str
    most_streams: int | None
    """How many the caller may hold in one web process."""
    topics: dict[str, str]
    """From each topic as it is published to the caller's spelling of it."""
    moments: dict[str, list[float]] = field(default_factory=dict)
    """When the time alone will change each topic, in seconds since the epoch."""
    follow_calls: list[Callable[[], None]] = field(default_factory=list)
    """To repeat while the stream is open. They may use the database."""


class EventStream(StreamingHttpResponse):
    """Under a plain WSGI server this ends at once, and the page asks now and then instead."""

    def __init__(self, subscription: Subscription) -> None:
        headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        super().__init__([OPENING], headers=headers)
        self.subscription = subscription
