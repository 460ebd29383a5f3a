"""The open streams of one web process, and which events each of them gets."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from config.base.errors import Refusal
from config.base.live import topics
from config.base.live.subscription import Subscription

MAX_UNSENT = 100
# Told of a change, a page loads its topic again. A crowd does so over a time that grows with its
# size. A throng takes longer still, which keeps it to about 17 requests a second for each process.
CROWD, SPREAD_MS_EACH = 20, 40
THRONG, FURTHER_MS_EACH = 50, 80
# A timer may fire a little early, and its reader would then find nothing changed.
ALARM_DELAY_SECONDS = 0.02

Data = dict[str, Any]


class Stream:
    def __init__(self, subscription: Subscription) -> None:
        self.spellings = subscription.topics
        # None ends the stream.
        self.unsent: asyncio.Queue[bytes | None] = asyncio.Queue()

    def tell(self, topic: str, **facts: object) -> None:
        self.write(f"data: {json.dumps({'topic': self.spellings[topic], **facts})}\n\n".encode())

    def nudge(self, topic: str, followers: int) -> None:
        spread_ms = followers * SPREAD_MS_EACH + max(0, followers - THRONG) * FURTHER_MS_EACH
        self.tell(topic, **{"spread_ms": spread_ms} if followers > CROWD else {})

    def write(self, text: bytes) -> None:
        """A reader this far behind is let go, and catches up when it connects again."""
        if self.unsent.qsize() < MAX_UNSENT:
            self.unsent.put_nowait(text)
        elif self.unsent.qsize() == MAX_UNSENT:
            self.end()

    def end(self) -> None:
        self.unsent.put_nowait(None)


class Topic:
    """Passes an event on at once, and merges those that follow within its pace."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.streams: set[Stream] = set()
        self.data: Data = {}
        self.is_stale = False
        self.telling: asyncio.Task[None] | None = None
        self.alarms: dict[float, asyncio.TimerHandle] = {}

    def expect(self, moment: float) -> None:
        """The time alone will change the topic then, so nothing will be published."""
        if moment not in self.alarms:
            wait = moment - time.time() + ALARM_DELAY_SECONDS
            self.alarms[moment] = asyncio.get_running_loop().call_later(wait, self._ring, moment)

    def close(self) -> None:
        for alarm in self.alarms.values():
            alarm.cancel()

    def note(self, data: Data | None) -> None:
        self.data.update(data or {})
        self.is_stale |= not data
        if self.telling is None or self.telling.done():
            self.telling = asyncio.create_task(self._tell_in_rounds())

    def _ring(self, moment: float) -> None:
        del self.alarms[moment]
        self.note(None)

    async def _tell_in_rounds(self) -> None:
        while self.data or self.is_stale:
            for stream in self.streams:
                if self.data:
                    stream.tell(self.name, data=self.data)
                if self.is_stale:
                    stream.nudge(self.name, len(self.streams))
            self.data, self.is_stale = {}, False
            await asyncio.sleep(topics.pace_of(self.name))


class Followers:
    def __init__(self) -> None:
        self.topics: dict[str, Topic] = {}
        self.by_caller: defaultdict[str, set[Stream]] = defaultdict(set)

    @contextmanager
    def following(self, subscription: Subscription) -> Iterator[Stream]:
        stream, held = Stream(subscription), self.by_caller[subscription.caller]
        if subscription.most_streams and len(held) >= subscription.most_streams:
            detail = f"The limit is {subscription.most_streams} open streams. Close one first."
            raise Refusal("too_many_streams", detail, 429, retry_after=30)
        held.add(stream)
        for name in subscription.topics:
            self.topics.setdefault(name, Topic(name)).streams.add(stream)
            for moment in subscription.moments.get(name, ()):
                self.topics[name].expect(moment)
        try:
            yield stream
        finally:
            for name in subscription.topics:
                self.topics[name].streams.remove(stream)
                if not self.topics[name].streams:
                    self.topics.pop(name).close()
            held.remove(stream)
            if not held:
                del self.by_caller[subscription.caller]

    def hear(self, message: str | bytes) -> None:
        name, data, *later = json.loads(message)
        if topic := self.topics.get(name):
            if later:
                topic.expect(*later)
            else:
                topic.note(data)
        for stream in self.by_caller.get(name, ()):
            stream.end()

    def all_streams(self) -> list[Stream]:
        return [stream for held in self.by_caller.values() for stream in held]

    def suspect_everything(self) -> None:
        """For when events may have been lost."""
        followers = sum(len(topic.streams) for topic in self.topics.values())
        for topic in self.topics.values():
            for stream in topic.streams:
                stream.nudge(topic.name, followers)
