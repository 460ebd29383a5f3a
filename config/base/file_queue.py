"""The broker when there is no Redis: a folder per queue, a file per message.

kombu's own filesystem transport can read a message that is still being written, which kills
the worker. Here a message gets its name only when it is whole.
"""

import os
import time
import uuid
from collections import defaultdict
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Newest first. A folder is listed again only when these are used up, so a message costs
        # the same however many wait behind it.
        self.listed: defaultdict[str, list[str]] = defaultdict(list)

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        folder = self._folder(queue)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        try:
            draft.write_text(dumps(message))
            draft.rename(draft.with_suffix(".json"))
        except OSError:
            draft.unlink(missing_ok=True)
            raise

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        names = self.listed[queue]
        while names or self._list_again(queue):
            path = self._folder(queue) / names.pop()
            try:
                content = path.read_bytes()
                # Of several workers that read it, only one can delete it.
                path.unlink()
                return loads(content)
            except (FileNotFoundError, ValueError):
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        names = self._messages(queue)
        for name in names:
            (self._folder(queue) / name).unlink(missing_ok=True)
        return len(names)

    def _list_again(self, queue: str) -> bool:
        self.listed[queue] += sorted(self._messages(queue), reverse=True)
        return bool(self.listed[queue])

    def _messages(self, queue: str) -> list[str]:
        try:
            with os.scandir(self._folder(queue)) as files:
                return [file.name for file in files if file.name.endswith(".json")]
        except FileNotFoundError:
            return []

    def _folder(self, queue: str) -> Path:
        return Path(settings.YUKON_DATA_DIR, "queue", queue)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "files"
