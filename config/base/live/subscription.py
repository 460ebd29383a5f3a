"""What a view hands to the ASGI front, which then holds the stream open."""

from dataclasses import dataclass, field

from django.http import StreamingHttpResponse

# The comment lets a page see that no proxy is holding the stream back.
OPENING = b"retry: 3000\n: open\n\n"


@dataclass(frozen=True)
class Subscription:
    caller: str
    most_streams: int | None
    """How many the caller may hold in one web process."""
    topics: dict[str, str]
    """From each topic as it is published to the caller's spelling of it."""
    moments: dict[str, list[float]] = field(default_factory=dict)
    """When the time alone will change each topic, in seconds since the epoch."""


class EventStream(StreamingHttpResponse):
    """Under a plain WSGI server this ends at once, and the page asks now and then instead."""

    def __init__(self, subscription: Subscription) -> None:
        headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        super().__init__([OPENING], headers=headers)
        self.subscription = subscription
