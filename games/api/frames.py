from typing import Any

from rest_framework import serializers

from games.api.game_view import TableSerializer, table_view
from games.frames import Frame


class FrameSerializer(TableSerializer):
    action = serializers.CharField(allow_null=True, help_text="What led here; null at the start.")
    at_ms = serializers.IntegerField(allow_null=True, help_text="Null in the solver's line.")


class FramesSerializer(serializers.Serializer[Any]):
    frames = FrameSerializer(many=True)


def frame_view(frame: Frame) -> dict[str, Any]:
    action = None if frame.action is None else str(frame.action)
    return {**table_view(frame.position), "action": action, "at_ms": frame.at_ms}
