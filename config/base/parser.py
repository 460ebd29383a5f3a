"""Reads request bodies strictly, so that no view meets a value the database would refuse."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.translation import gettext
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from config.base.errors import ApiError

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read_json_object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body.decode(), parse_constant=_refuse_constant)
        _check_text(value)
    except RecursionError:
        raise ApiError("malformed_json", gettext("The JSON is nested too deeply.")) from None
    except ValueError as error:
        raise ApiError(
            "malformed_json", gettext("The body is not valid JSON: %(reason)s.") % {"reason": error}
        ) from None
    if not isinstance(value, dict):
        raise ApiError("malformed_json", gettext("The body must be a JSON object."))
    return value


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _check_text(value: object) -> None:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ApiError(
                "invalid_text", gettext("Text may not hold a NUL byte or a lone surrogate.")
            )
    elif isinstance(value, dict):
        _check_text([*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            _check_text(item)


class ObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return read_json_object(stream.read())


class AlwaysJson(DefaultContentNegotiation):
    """The API has one format, whatever the Accept header asks for."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
