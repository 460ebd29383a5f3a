"""The query parameters of every paged list."""

from typing import Any

from rest_framework import serializers


class PageQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=200, default=50)


def page_slice(query: dict[str, Any]) -> slice:
    start = (query["page"] - 1) * query["page_size"]
    return slice(start, start + query["page_size"])
