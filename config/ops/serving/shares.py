"""Keeps one player's many tabs from taking every thread."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import parse_cookie


class Shares:
    def __init__(self, threads_each: int) -> None:
        self.threads_each = threads_each
        # An entry lasts only while one of that login's requests holds it or waits for it.
        self.by_login: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of_caller(self, environ: dict[str, Any]) -> AbstractAsyncContextManager[None]:
        """Only a player can ask for anything slow, so a stranger's requests need no share."""
        login = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
        if not login:
            return nullcontext()
        return self.by_login.setdefault(login, asyncio.Semaphore(self.threads_each))
