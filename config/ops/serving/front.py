"""The ASGI front. Whatever waits on a client waits here, on the event loop.

Django's views run on a small pool of threads, and get a request only once all of it has come.
Its own ASGI handler would take three times the CPU for each action.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings

from config.base.errors import Refusal
from config.ops.serving.reading import DisconnectedError, Receive, environ_of, read_body
from config.ops.serving.sending import Reply, Send, call_django, reply_refusing, send_reply
from config.ops.serving.shares import Shares
from config.ops.serving.streams import Streams


class Front:
    def __init__(self, django: WSGIApplication) -> None:
        self.django = django
        # The threads last, and so does the database connection of each.
        self.threads = ThreadPoolExecutor(settings.YUKON_WEB_THREADS, "django")
        self.shares = Shares(max(1, settings.YUKON_WEB_THREADS // 2))
        self.streams = Streams()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ = environ_of(scope)
        try:
            with await read_body(environ, receive):
                reply = await self.ask_django(environ)
            if reply.subscription:
                await self.streams.hold(reply.subscription, reply, receive, send)
                return
        except Refusal as refusal:
            reply = reply_refusing(refusal, scope["path"])
        except DisconnectedError:
            return
        await send_reply(reply, receive, send)

    async def ask_django(self, environ: dict[str, Any]) -> Reply:
        async with self.shares.of_caller(environ):
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self.threads, call_django, self.django, environ)
