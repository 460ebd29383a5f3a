"""Adds the error reply to every operation of the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="A fixed word for programs, such as illegal_move.")
    detail = serializers.CharField(help_text="A sentence for people.")


class SchemaWithErrors(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            operation["responses"]["default"] = {
                "content": {"application/json": {"schema": error}},
                "description": "The request was not carried out.",
            }
        return operation
