from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView
from accounts.models import Player
from config.base.api import fields
from daily.reminders import choices, push
from daily.reminders.models import ENDPOINT_LENGTH, Device

time_zones = cache(available_timezones)


# OpenAPI's own format for a time demands seconds and an offset.
@extend_schema_field({"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"})
class LocalTimeField(serializers.TimeField):
    pass


class ReminderChoicesSerializer(serializers.Serializer[Any]):
    local_time = LocalTimeField(format="%H:%M", input_formats=["%H:%M"], help_text="19:00")
    time_zone = fields.Text(max_length=64, help_text="America/Whitehorse")
    by_mail = fields.Boolean()
    board = fields.Boolean(help_text="At that time, if today's board is unplayed.")
    beaten = fields.Boolean(help_text="When a league mate beats the caller's time.")
    race = fields.Boolean(help_text="When a league mate opens a race.")
    week = fields.Boolean(help_text="At that time, once a week: the leagues' results.")

    def validate_time_zone(self, name: str) -> str:
        if name not in time_zones():
            raise serializers.ValidationError("Give a time zone such as America/Whitehorse.")
        return name


class RemindersSerializer(ReminderChoicesSerializer):
    devices = serializers.ListField(child=serializers.CharField(), help_text="Their endpoints.")
    push_key = serializers.CharField(help_text="The site's public VAPID key.")
    can_be_mailed = serializers.BooleanField(help_text="The caller has a verified address.")
    stopped = serializers.BooleanField(help_text="Unanswered for two weeks. A change resumes them.")
    offer = serializers.BooleanField(help_text="Time to suggest them. Any change ends this.")


class EndpointSerializer(serializers.Serializer[Any]):
    endpoint = fields.Text(max_length=ENDPOINT_LENGTH)


class DeviceSerializer(EndpointSerializer):
    p256dh = fields.Text(max_length=88)
    auth = fields.Text(max_length=24)


def _describe(player: Player) -> Response:
    subscriber = choices.subscriber_of(player)
    devices = Device.objects.filter(subscriber_id=player.pk).order_by("pk")
    return Response(
        {
            **ReminderChoicesSerializer(subscriber).data,
            "devices": list(devices.values_list("endpoint", flat=True)),
            "push_key": push.public_key(),
            "can_be_mailed": choices.can_be_mailed(player),
            "stopped": subscriber.stopped,
            "offer": choices.is_offer_due(player),
        }
    )


class RemindersView(MemberView):
    @extend_schema(responses=RemindersSerializer)
    def get(self, request: Request) -> Response:
        """What the caller is reminded of. Nothing goes out without `by_mail` or a device."""
        response = _describe(self.player)
        # For the service worker, which renews a subscription and cannot read the cookie.
        response["X-CSRFToken"] = get_token(self.http_request)
        return response

    @extend_schema(request=ReminderChoicesSerializer, responses=RemindersSerializer)
    def patch(self, request: Request) -> Response:
        """Change some choices. The rest stay as they are."""
        changes = ReminderChoicesSerializer(partial=True).run_validation(request.data)
        choices.change(self.player, changes)
        return _describe(self.player)


class DevicesView(MemberView):
    @extend_schema(request=DeviceSerializer, responses=RemindersSerializer)
    def post(self, request: Request) -> Response:
        """Send reminders to a browser's push subscription. The newest ten are kept."""
        choices.add_device(self.player, **DeviceSerializer().run_validation(request.data))
        return _describe(self.player)


class DeviceRemovalView(MemberView):
    @extend_schema(request=EndpointSerializer, responses=RemindersSerializer)
    def post(self, request: Request) -> Response:
        """Send no more to this push subscription."""
        choices.remove_device(self.player, **EndpointSerializer().run_validation(request.data))
        return _describe(self.player)
