"""Tells open pages that something changed. A page that misses an event loses nothing."""

from config.base.live.events import end_streams, publish, publish_at

__all__ = ["end_streams", "publish", "publish_at", "topics"]
