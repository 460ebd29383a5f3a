"""Holds event streams open on the event loop, and sends each the events of its topics."""

import asyncio
import json
import logging
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

from django.db import Error as DatabaseError
from django.utils.translation import gettext_lazy

from config.base.errors import ApiError
from config.base.languages import fill_lazy
from config.base.live import topics
from config.base.live.topics import Subscription
from config.base.sql import drop_dead_connection
from config.base.store import FAILURES, store
from config.ops.http import Receive, Reply, Send, send_part, send_start

MAX_UNSENT = 100
# After a change, each page loads its topic again. Above SPREAD_FROM followers each is told at
# random within a time that grows with their number: at most about 17 loads a second in a process.
SPREAD_FROM, SPREAD_SECONDS_EACH = 20, 0.04
SLOWER_FROM, FURTHER_SECONDS_EACH = 50, 0.08
# A timer may fire a little early, and its reader would then find nothing changed.
TIMER_DELAY_SECONDS = 0.02

Data = dict[str, Any]

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
# Proxies cut a connection that is silent for a minute, and a page takes silence for a lost one.
HEARTBEAT_SECONDS = 15
# Well within the time after which a racer counts as away.
FOLLOW_CALL_SECONDS = 30
# A stream ends within this range. The page reconnects, so its permission is checked again.
LIFE_SECONDS = (300, 600)


class Stream:
    def __init__(self, subscription: Subscription) -> None:
        self.requested_names = subscription.topics
        self.follow_calls = subscription.follow_calls
        self.awaiting_turn: set[str] = set()
        # None ends the stream.
        self.unsent: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send_event(self, topic: str, **facts: object) -> None:
        self.write(
            f"data: {json.dumps({'topic': self.requested_names[topic], **facts})}\n\n".encode()
        )

    def send_changed(self, topic: str, followers: int) -> None:
        """One of a crowd gets one event, at a moment of its own, for all changes until then."""
        if followers <= SPREAD_FROM:
            self.send_event(topic)
        elif topic not in self.awaiting_turn:
            self.awaiting_turn.add(topic)
            further = max(0, followers - SLOWER_FROM) * FURTHER_SECONDS_EACH
            wait = random.uniform(0, followers * SPREAD_SECONDS_EACH + further)
            asyncio.get_running_loop().call_later(wait, self._take_turn, topic)

    def _take_turn(self, topic: str) -> None:
        self.awaiting_turn.remove(topic)
        self.send_event(topic)

    def write(self, text: bytes) -> None:
        """Ends the stream of a client that is far behind. It catches up when it reconnects."""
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
        self.sending: asyncio.Task[None] | None = None

    def add_event(self, data: Data | None) -> None:
        self.data.update(data or {})
        self.is_stale |= not data
        if self.sending is None or self.sending.done():
            self.sending = asyncio.create_task(self._send_at_pace())

    async def _send_at_pace(self) -> None:
        while self.data or self.is_stale:
            for stream in self.streams:
                if self.data:
                    stream.send_event(self.name, data=self.data)
                if self.is_stale:
                    stream.send_changed(self.name, len(self.streams))
            self.data, self.is_stale = {}, False
            await asyncio.sleep(topics.pace_of(self.name))


class Followers:
    def __init__(self) -> None:
        self.topics: dict[str, Topic] = {}
        self.by_caller: defaultdict[str, set[Stream]] = defaultdict(set)
        self.scheduled: set[tuple[str, float]] = set()

    @contextmanager
    def following(self, subscription: Subscription) -> Iterator[Stream]:
        stream, held = Stream(subscription), self.by_caller[subscription.caller]
        if subscription.most_streams and len(held) >= subscription.most_streams:
            detail = fill_lazy(
                gettext_lazy("The limit is %(limit)s open streams. Close one first."),
                limit=subscription.most_streams,
            )
            raise ApiError("too_many_streams", detail, 429, retry_after=30)
        held.add(stream)
        for name in subscription.topics:
            self.topics.setdefault(name, Topic(name)).streams.add(stream)
            for moment in subscription.moments.get(name, ()):
                self._schedule(name, moment)
        try:
            yield stream
        finally:
            for name in subscription.topics:
                self.topics[name].streams.remove(stream)
                if not self.topics[name].streams:
                    del self.topics[name]
            held.remove(stream)
            if not held:
                del self.by_caller[subscription.caller]

    def dispatch(self, message: str | bytes) -> None:
        name, data, *later = json.loads(message)
        if later:
            self._schedule(name, *later)
        else:
            self._add_event(name, data)
        for stream in self.by_caller.get(name, ()):
            stream.end()

    def _add_event(self, name: str, data: Data | None) -> None:
        if topic := self.topics.get(name):
            topic.add_event(data)

    def _schedule(self, name: str, moment: float) -> None:
        """Send an event at that time to whoever follows the topic by then."""

        def send() -> None:
            self.scheduled.remove((name, moment))
            self._add_event(name, None)

        if (name, moment) not in self.scheduled:
            self.scheduled.add((name, moment))
            asyncio.get_running_loop().call_later(moment - time.time() + TIMER_DELAY_SECONDS, send)

    def all_streams(self) -> list[Stream]:
        return [stream for held in self.by_caller.values() for stream in held]

    def send_all_changed(self) -> None:
        """Have every page load its topics again, since events may have been lost."""
        followers = sum(len(topic.streams) for topic in self.topics.values())
        for topic in self.topics.values():
            for stream in topic.streams:
                stream.send_changed(topic.name, followers)


class Streams:
    def __init__(self, threads: Executor) -> None:
        self.threads = threads
        self.followers = Followers()
        self.tasks: list[asyncio.Task[None]] = []
        self.is_listening = asyncio.Event()

    async def hold(
        self, subscription: Subscription, reply: Reply, receive: Receive, send: Send
    ) -> None:
        """Raises ApiError, before anything is sent, if the caller holds too many."""
        with self.followers.following(subscription) as stream:
            await self._start_listening()
            # With the body read, the only message left to receive is the disconnect.
            client_left = asyncio.ensure_future(receive())
            client_left.add_done_callback(lambda _: stream.end())
            await send_start(reply, send)
            part: bytes | None = reply.body
            with suppress(TimeoutError):
                async with asyncio.timeout(random.uniform(*LIFE_SECONDS)):
                    while part and not client_left.done():
                        await send_part(part, send)
                        part = await stream.unsent.get()
            if client_left.cancel():
                await send({"type": "http.response.body"})

    async def _start_listening(self) -> None:
        if not self.tasks:
            self.tasks = [
                asyncio.create_task(job)
                for job in (self._listen(), self._send_heartbeats(), self._repeat_follow_calls())
            ]
        await self.is_listening.wait()

    async def _listen(self) -> None:
        was_lost = False
        while True:
            try:
                async for message in store().backend.listen():
                    self.is_listening.set()
                    if was_lost:
                        was_lost = False
                        self.followers.send_all_changed()
                    if message:
                        self.followers.dispatch(message)
            except FAILURES as error:
                if not was_lost:
                    logger.warning("Live events are not arriving: %r", error)
            was_lost = True
            self.is_listening.set()
            self.followers.send_all_changed()
            await asyncio.sleep(RETRY_SECONDS)

    async def _send_heartbeats(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for stream in self.followers.all_streams():
                stream.write(b":\n\n")

    async def _repeat_follow_calls(self) -> None:
        """One at a time, so that they take one thread from the requests at most."""
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(FOLLOW_CALL_SECONDS)
            for stream in self.followers.all_streams():
                for call in stream.follow_calls:
                    await loop.run_in_executor(self.threads, _call_with_database, call)


def _call_with_database(call: Callable[[], None]) -> None:
    try:
        call()
    except DatabaseError as error:
        logger.warning("An open stream could not be noted: %r", error)
        drop_dead_connection()
