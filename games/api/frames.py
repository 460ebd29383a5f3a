from typing import Any

from rest_framework import serializers

from games.api.game_json import TableSerializer, table_json
from games.frames import Frame


class FrameSerializer(TableSerializer):
    action = serializers.CharField(allow_null=True, help_text="What led here; null at the start.")
    at_ms = serializers.IntegerField(allow_null=True, help_text="Null in the solver's line.")


class FramesSerializer(serializers.Serializer[Any]):
    frames = FrameSerializer(many=True)


def frame_json(frame: Frame) -> dict[str, Any]:
    action = None if frame.action is None else str(frame.action)
    return {**table_json(frame.position), "action": action, "at_ms": frame.at_ms}
