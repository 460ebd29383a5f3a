"""A topic is `kind:name`. The app that owns a kind says who may follow it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from config.base.errors import Refusal

# Given the caller's player or None, and a name. Raises the refusal that the topic's own route
# would, and returns the name as `publish` spells it.
Check = Callable[[Any, str], str]


@dataclass(frozen=True)
class Kind:
    check: Check
    pace_seconds: float


_kinds: dict[str, Kind] = {}


def register(kind: str, check: Check, pace_seconds: float = 1) -> None:
    """Events of one topic that come within `pace_seconds` of each other are merged."""
    _kinds[kind] = Kind(check, pace_seconds)


def admit(player: object, topic: str) -> str:
    """The topic as it is published, if the player may follow it."""
    kind, _, name = topic.partition(":")
    try:
        if kind not in _kinds or not name:
            starts = ", ".join(f"{known}:" for known in sorted(_kinds))
            raise Refusal("invalid_topic", f"A topic is a name after one of {starts}")
        return f"{kind}:{_kinds[kind].check(player, name)}"
    except Refusal as refusal:
        refusal.extra["topic"] = topic
        raise


def pace_of(topic: str) -> float:
    return _kinds[topic.partition(":")[0]].pace_seconds
