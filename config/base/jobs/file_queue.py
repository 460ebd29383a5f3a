"""The broker when there is no Redis: a folder per queue, a file per message.

kombu's own filesystem transport can read a message that is still being written, which kills
the worker. Here a message gets its name only when it is whole.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        folder = self._folder(queue)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(".json"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(self._messages(queue)):
            try:
                content = path.read_text()
                # Of several workers that read it, only one can delete it.
                path.unlink()
                return loads(content)
            except (FileNotFoundError, ValueError):
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        paths = self._messages(queue)
        for path in paths:
            path.unlink(missing_ok=True)
        return len(paths)

    def _messages(self, queue: str) -> list[Path]:
        return list(self._folder(queue).glob("*.json"))

    def _folder(self, queue: str) -> Path:
        return Path(settings.YUKON_DATA_DIR, "queue", queue)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "files"
