"""Tells open pages that something changed. A page that misses an event loses nothing."""

from config.base.live import topics
from config.base.live.publishing import end_streams, publish, publish_at

__all__ = ["end_streams", "publish", "publish_at", "topics"]
