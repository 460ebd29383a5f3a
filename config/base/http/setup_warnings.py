"""Tells the host of a wrong set-up that only a request can reveal."""

import logging
import time

logger = logging.getLogger("yukon.setup")

# Monitors call these directly, past any proxy and under any host name.
PROBES = {"/healthz", "/livez", "/metrics"}
QUIET_SECONDS = 3600

quiet_until: dict[str, float] = {}


def warn_host(message: str, *arguments: object) -> None:
    """Log each kind of fault once an hour in a process, though every request may show it."""
    now = time.monotonic()
    if now >= quiet_until.get(message, now):
        quiet_until[message] = now + QUIET_SECONDS
        logger.warning(message, *arguments)
