"""Holds event streams open on the event loop, and feeds them from the store."""

import asyncio
import logging
import random
from contextlib import suppress

from config.base.live.subscription import Subscription
from config.base.store import FAILURES, store
from config.ops.serving.followers import Followers
from config.ops.serving.reading import Receive
from config.ops.serving.sending import Reply, Send, send_part, send_start

logger = logging.getLogger(__name__)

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
            self.tasks = [asyncio.create_task(job) for job in (self._listen(), self._beat())]
        await self.is_listening.wait()

    async def _listen(self) -> None:
        was_lost = False
        while True:
            try:
                async for message in store().backend.listen():
                    self.is_listening.set()
                    if was_lost:
                        was_lost = False
                        self.followers.suspect_everything()
                    if message:
                        self.followers.hear(message)
            except FAILURES as error:
                if not was_lost:
                    logger.warning("Live events are not arriving: %r", error)
            was_lost = True
            self.is_listening.set()
            # What is published meanwhile is lost, so pages must look for themselves.
            self.followers.suspect_everything()
            await asyncio.sleep(RETRY_SECONDS)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for stream in self.followers.all_streams():
                stream.write(b":\n\n")
