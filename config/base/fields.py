"""Serializer fields for requests. DRF's own would take "12" as 12 and "no" as false."""

from typing import Any

from django.utils.text import normalize_newlines
from django.utils.translation import gettext, gettext_noop
from rest_framework import serializers

# DRF has no translation of these in some languages, so our catalogues supply one.
gettext_noop("Not a valid string.")
gettext_noop("Must be a valid boolean.")
gettext_noop("Must be a valid UUID.")
gettext_noop("Ensure this field has no more than {max_length} elements.")


class Integer(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        # Under a limit, a line break counts as one character however it is written.
        return super().to_internal_value(normalize_newlines(data) if self.max_length else data)


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.choices:
            raise serializers.ValidationError(
                gettext("Choose one of %(choices)s.") % {"choices": ", ".join(self.choices)}
            )
        return data


class PageQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=200, default=50)


def page_slice(query: dict[str, Any]) -> slice:
    start = (query["page"] - 1) * query["page_size"]
    return slice(start, start + query["page_size"])
