"""The route of live events. It checks the caller, and config.ops.streams holds the stream."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import PublicView
from config.base.errors import ApiError
from config.base.live import topics
from config.base.live.events import caller_name
from config.base.live.topics import EventStream, Subscription
from config.base.rate_limits import network_of

MAX_TOPICS = 30
PLAYER_STREAMS = 8
ADDRESS_STREAMS = 100


class LiveQuerySerializer(serializers.Serializer[Any]):
    topics = serializers.CharField(
        help_text="Any of race:CODE, league:ID, wall:CODE and board:DATE:VARIANT, joined by commas."
    )


class LiveView(PublicView):
    @extend_schema(
        parameters=[LiveQuerySerializer],
        responses={(200, "text/event-stream"): OpenApiTypes.STR},
    )
    def get(self, request: Request) -> EventStream:
        """Server-sent events, one whenever a topic changes."""
        query = LiveQuerySerializer().run_validation(request.query_params)
        asked = dict.fromkeys(query["topics"].split(","))
        if len(asked) > MAX_TOPICS:
            raise ApiError(
                "too_many_topics",
                gettext("A stream may follow %(limit)s topics at most.") % {"limit": MAX_TOPICS},
            )
        address = network_of(request)
        admitted = {topics.admit(self.visitor, topic, address): topic for topic in asked}
        if self.visitor:
            caller, most = caller_name(self.visitor.pk), PLAYER_STREAMS
        else:
            caller, most = f"address:{address}", ADDRESS_STREAMS
        limit = most if settings.YUKON_RATE_LIMITS else None
        moments = {topic: topics.moments_of(topic) for topic in admitted}
        calls = topics.follow_calls(self.visitor.pk, admitted) if self.visitor else []
        for call in calls:
            call()
        return EventStream(Subscription(caller, limit, admitted, moments, calls))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Errors are JSON, even though the caller accepts only `text/event-stream`."""
        return super().perform_content_negotiation(request, force=True)
