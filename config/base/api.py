"""Makes a route's reply and its OpenAPI schema from the same serializers."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, wraps
from operator import attrgetter
from types import MethodType
from typing import Any, NamedTuple

from django.utils.translation import get_language
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

Serializer = type[serializers.Serializer[Any]]
View = Callable[..., Any]

# The content security policy of a view whose replies are data, which load nothing.
DATA_POLICY = {"Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'"}
# What DRF's own methods come to, without a call in Python for each of a long reply's values.
PLAIN_WRITERS: dict[type, View] = {
    serializers.BooleanField: bool,
    serializers.CharField: str,
    serializers.IntegerField: int,
}


class ReplySerializer(serializers.Serializer[Any]):
    # A field comes from the serializer's `get_<name>` method, or else from the subject's key,
    # attribute or method. A blank choice is null. DRF's own lookup is slower,
    # and gives null for a misspelt source. A docstring would show in every subclass's schema.

    def to_representation(self, instance: Any) -> dict[str, Any]:
        is_mapping = isinstance(instance, Mapping)
        reply = {}
        for name, getter, attribute, write, blank in self._steps:
            if getter:
                value = getter(instance)
            else:
                value = instance[name] if is_mapping else attribute(instance)
                value = value() if isinstance(value, MethodType) else value
            reply[name] = None if value is None or value == blank else write(value)
        return reply

    @cached_property
    def _steps(self) -> list[tuple[str, View | None, View, View, str | None]]:
        return [
            (
                name,
                getattr(self, f"get_{name}", None),
                attrgetter(str(field.source)),
                PLAIN_WRITERS.get(type(field), field.to_representation),
                "" if isinstance(field, serializers.ChoiceField) and field.allow_null else None,
            )
            for name, field in self.fields.items()
        ]


class Reply(NamedTuple):
    """What a view returns when the status is not its first."""

    status: int
    subject: object


@cache
def _instance(
    serializer: Serializer, partial: bool = False, language: str = ""
) -> serializers.Serializer[Any]:
    """Making a serializer costs more than running it, and ours keep no state.

    But DRF keeps a limit's message in the language in which it was first shown.
    """
    return serializer(partial=partial)


def _validate(serializer: Serializer, data: object, partial: bool = False) -> Any:
    return _instance(serializer, partial, get_language()).run_validation(data)


def serialize(serializer: Serializer, subject: object) -> dict[str, Any]:
    return _instance(serializer).to_representation(subject)


def endpoint(
    replies: Serializer | Mapping[int, Serializer | None],
    *,
    body: Serializer | None = None,
    query: Serializer | None = None,
    **schema: Any,
) -> Callable[[View], View]:
    """Declare what a view's method takes and gives, for the schema and for each request.

    The method gets the validated `body` and `query` as keyword arguments. It returns the subject
    that the first of `replies` serializes, or a Reply. Other keywords go to `extend_schema`.
    """
    by_status = replies if isinstance(replies, Mapping) else {200: replies}
    first_status = next(iter(by_status))
    parameters = [*schema.pop("parameters", ()), *filter(None, [query])]

    def decorate(method: View) -> View:
        @extend_schema(responses=by_status, request=body, parameters=parameters, **schema)
        @wraps(method)
        def handle(view: object, request: Request, **arguments: Any) -> Response:
            if query:
                arguments["query"] = _validate(query, request.query_params)
            if body:
                arguments["body"] = _validate(body, request.data, request.method == "PATCH")
            found = method(view, request, **arguments)
            status, subject = found if isinstance(found, Reply) else (first_status, found)
            serializer = by_status[status]
            return Response(serialize(serializer, subject) if serializer else None, status)

        return handle

    return decorate


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="A fixed word for programs, such as illegal_move.")
    detail = serializers.CharField(help_text="A sentence for people.")


class SchemaWithErrors(AutoSchema):
    """Adds the error reply to every operation."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            operation["responses"]["default"] = {
                "content": {"application/json": {"schema": error}},
                "description": "The request was not carried out.",
            }
        return operation
