"""Holds event streams open on the event loop, and feeds them from the channel."""

import asyncio
import logging
import random
from contextlib import suppress

from redis import RedisError

from config.base.live.channel import channel
from config.base.live.subscription import Subscription
from config.ops.serving.followers import Followers
from config.ops.serving.reading import Receive
from config.ops.serving.sending import Reply, Send, send_part, send_start

logger = logging.getLogger(__name__)

FILE_POLL_SECONDS = 0.1
RETRY_SECONDS = 1
# Proxies cut a connection that is silent for a minute, and a page takes silence for a lost one.
HEARTBEAT_SECONDS = 15
# The page then connects again, so a right that lapsed without a word lasts no longer than this.
LIFE_SECONDS = (300, 600)


class Streams:
    def __init__(self) -> None:
        self.followers = Followers()
        self.tasks: list[asyncio.Task[None]] = []
        self.is_listening = asyncio.Event()

    async def hold(
        self, subscription: Subscription, reply: Reply, receive: Receive, send: Send
    ) -> None:
        """Raises Refusal, before anything is sent, if the caller holds too many."""
        with self.followers.following(subscription) as stream:
            await self._start_listening()
            # With the body read, all that can still arrive is word that the client has gone.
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
            # The file is read beside Redis, since a process that cannot reach Redis writes there.
            jobs = [self._read_file(channel().last_in_file()), self._read_redis(), self._beat()]
            self.tasks = [asyncio.create_task(job) for job in jobs]
        await self.is_listening.wait()

    async def _read_file(self, last: int) -> None:
        while True:
            await asyncio.sleep(FILE_POLL_SECONDS)
            for number, message in channel().read_file(last):
                last = number
                self.followers.hear(message)

    async def _read_redis(self) -> None:
        was_lost = False
        while channel().redis:
            try:
                async for message in channel().read_redis():
                    self.is_listening.set()
                    if was_lost:
                        was_lost = False
                        self.followers.suspect_everything()
                    if message:
                        self.followers.hear(message)
            except (RedisError, OSError) as error:
                if not was_lost:
                    logger.warning("Redis is not passing on live events: %r", error)
            was_lost = True
            self.is_listening.set()
            # What other machines publish meanwhile is lost, so pages must look for themselves.
            self.followers.suspect_everything()
            await asyncio.sleep(RETRY_SECONDS)
        self.is_listening.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for stream in self.followers.all_streams():
                stream.write(b":\n\n")
