"""Keeps requests from queueing behind a Redis that does not answer."""

import logging
import time

logger = logging.getLogger(__name__)


class Breaker:
    """After a failure, tells callers to leave a service alone for a few seconds."""

    def __init__(self, service: str, rest_seconds: float = 3) -> None:
        self.service = service
        self.rest_seconds = rest_seconds
        self.resting_until = 0.0

    @property
    def is_resting(self) -> bool:
        return time.monotonic() < self.resting_until

    def trip(self, error: Exception) -> None:
        self.resting_until = time.monotonic() + self.rest_seconds
        logger.warning("%s is not answering: %r", self.service, error)


broker_and_cache = Breaker("The broker or cache")
