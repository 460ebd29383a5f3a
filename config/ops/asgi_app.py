"""The ASGI application. It waits for slow clients on the event loop, and runs Django on threads.

Django gets a request only once all of it has come. Django's own ASGI handler would take three
times the CPU for each action.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.http import parse_cookie

from config.base.bursts import BurstDetector
from config.base.errors import ApiError
from config.ops.http import (
    DisconnectedError,
    Receive,
    Reply,
    Send,
    call_django,
    environ_of,
    error_reply,
    read_body,
    send_reply,
)
from config.ops.streams import Streams

# A move can cost its player time, so in a queue it passes what came up to this long before it.
MOVE_LEAD_SECONDS = 30
MOVE_PATHS = ("/actions", "/play", "/hint", "/games")
HEALTH_PATHS = ("/healthz", "/livez")


class RequestQueue:
    """Gives each free thread the waiting request that has the earliest turn."""

    def __init__(self, threads: ThreadPoolExecutor) -> None:
        self.threads = threads
        self.waiting: PriorityQueue[tuple[float, int, Callable[[], Reply], Future[Reply]]]
        self.waiting = PriorityQueue()
        self.numbers = count()

    def run(self, turn: float, call: Callable[[], Reply]) -> asyncio.Future[Reply]:
        reply: Future[Reply] = Future()
        self.waiting.put((turn, next(self.numbers), call, reply))
        self.threads.submit(self._run_first)
        return asyncio.wrap_future(reply)

    def _run_first(self) -> None:
        _, _, call, reply = self.waiting.get()
        if reply.set_running_or_notify_cancel():
            try:
                reply.set_result(call())
            except BaseException as error:
                reply.set_exception(error)


class PerLoginLimit:
    """Limits how many threads the requests of one session can use at once."""

    def __init__(self, threads_each: int) -> None:
        self.threads_each = threads_each
        # An entry lasts only while one of that login's requests holds it or waits for it.
        self.by_login: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of_caller(self, environ: dict[str, Any]) -> AbstractAsyncContextManager[None]:
        """Anonymous requests are not limited: none of them is slow."""
        login = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        if not login:
            return nullcontext()
        return self.by_login.setdefault(login, asyncio.Semaphore(self.threads_each))


class BufferingASGIApp:
    def __init__(self, django: WSGIApplication) -> None:
        self.django = django
        # The threads last, and so does the database connection of each.
        self.threads = ThreadPoolExecutor(settings.YUKON_WEB_THREADS, "django")
        self.queue = RequestQueue(self.threads)
        self.per_login = PerLoginLimit(max(1, settings.YUKON_WEB_THREADS // 2))
        # Apart, or a move would wait for its own player's reads, at the back of the queue.
        self.moves_per_login = PerLoginLimit(1)
        # One thread is kept for moves. At least two are not, or one login could hold up all reads.
        self.others = asyncio.Semaphore(max(2, settings.YUKON_WEB_THREADS - 1))
        self.bursts = BurstDetector()
        self.streams = Streams(self.threads)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ = environ_of(scope)
        try:
            with await read_body(environ, receive):
                reply = await self.run_django(environ)
            if reply.subscription:
                await self.streams.hold(reply.subscription, reply, receive, send)
                return
        except ApiError as error:
            reply = error_reply(error, environ)
        except DisconnectedError:
            return
        await send_reply(reply, receive, send)

    async def run_django(self, environ: dict[str, Any]) -> Reply:
        path = environ["PATH_INFO"]
        is_move = environ["REQUEST_METHOD"] == "POST" and path.endswith(MOVE_PATHS)
        async with (self.moves_per_login if is_move else self.per_login).of_caller(environ):
            now = time.monotonic()
            call = partial(self.call, environ, now)
            # A monitor must not take a busy site for a dead one.
            if is_move or path in HEALTH_PATHS:
                return await self.queue.run(now - MOVE_LEAD_SECONDS, call)
            async with self.others:
                return await self.queue.run(now, call)

    def call(self, environ: dict[str, Any], arrived_at: float) -> Reply:
        self.bursts.request_began(arrived_at)
        return call_django(self.django, environ)
