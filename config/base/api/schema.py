"""Adds the error reply to every operation of the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="A fixed word for programs, such as illegal_move.")
    detail = serializers.CharField(help_text="A sentence for people.")


class SchemaWithErrors(AutoSchema):
    def _get_response_bodies(self, direction: Any = "response") -> Any:
        error = OpenApiResponse(ErrorSerializer, "The request was not carried out.")
        bodies = super()._get_response_bodies(direction)
        return bodies | {"default": self._get_response_for_code(error, "default")}  # type: ignore[no-untyped-call]
