"""The routes by which a player chooses reminders, and the unsubscribe link."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView
from accounts.models import Player
from accounts.time_zones import TimeZoneField, choose_time_zone
from config.base import fields
from config.base.api import ReplySerializer, endpoint, serialize
from config.base.languages import language_in_use, use_language
from daily.reminders import push, subscribers
from daily.reminders.models import ENDPOINT_LENGTH, Device, Subscriber
from daily.reminders.subscribers import subscriber_of


# OpenAPI's own format for a time demands seconds and an offset.
@extend_schema_field({"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"})
class LocalTimeField(serializers.TimeField):
    pass


class ReminderChoicesSerializer(ReplySerializer):
    local_time = LocalTimeField(format="%H:%M", input_formats=["%H:%M"], help_text="19:00")
    time_zone = TimeZoneField(help_text="The account's, which this also sets: America/Whitehorse")
    by_mail = fields.Boolean()
    board = fields.Boolean(help_text="At that time, if today's board is unplayed.")
    beaten = fields.Boolean(help_text="When a league mate beats the caller's time.")
    race = fields.Boolean(help_text="When a league mate opens a race.")
    week = fields.Boolean(help_text="At that time, once a week: the leagues' results.")

    def get_time_zone(self, subscriber: Subscriber) -> str:
        return subscriber.zone


class RemindersSerializer(ReminderChoicesSerializer):
    devices = serializers.ListField(child=serializers.CharField(), help_text="Their endpoints.")
    push_key = serializers.CharField(help_text="The site's public VAPID key.")
    can_be_mailed = serializers.BooleanField(help_text="The caller has a verified address.")
    stopped = serializers.BooleanField(help_text="Unanswered for two weeks. A change resumes them.")
    offer = serializers.BooleanField(help_text="Time to suggest them. Any change ends this.")

    def get_devices(self, subscriber: Subscriber) -> Iterable[str]:
        devices = Device.objects.filter(subscriber_id=subscriber.pk).order_by("pk")
        return devices.values_list("endpoint", flat=True)

    def get_push_key(self, subscriber: Subscriber) -> str:
        return push.public_key()

    def get_can_be_mailed(self, subscriber: Subscriber) -> bool:
        return subscribers.can_be_mailed(subscriber.player)

    def get_offer(self, subscriber: Subscriber) -> bool:
        return subscribers.is_offer_due(subscriber.player)


class EndpointSerializer(serializers.Serializer[Any]):
    endpoint = fields.Text(max_length=ENDPOINT_LENGTH)


class DeviceSerializer(EndpointSerializer):
    p256dh = fields.Text(max_length=88)
    auth = fields.Text(max_length=24)


class RemindersView(MemberView):
    @endpoint(RemindersSerializer)
    def get(self, request: Request) -> Subscriber:
        """What the caller is reminded of. Nothing goes out without `by_mail` or a device."""
        # For the service worker, which renews a subscription and cannot read the cookie.
        self.headers["X-CSRFToken"] = get_token(self.http_request)
        return subscriber_of(self.player)

    @endpoint(RemindersSerializer, body=ReminderChoicesSerializer)
    def patch(self, request: Request, body: dict[str, Any]) -> Subscriber:
        """Change some choices. The rest stay as they are."""
        with transaction.atomic():
            zone = body.pop("time_zone", None)
            subscribers.change(self.player, body)
            player = choose_time_zone(self.player, zone) if zone else self.player
        return subscriber_of(player)


class DevicesView(MemberView):
    @endpoint(RemindersSerializer, body=DeviceSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> Subscriber:
        """Send reminders to a browser's push subscription. The newest ten are kept."""
        subscribers.add_device(self.player, **body)
        return subscriber_of(self.player)


class DeviceRemovalView(MemberView):
    @endpoint(RemindersSerializer, body=EndpointSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> Subscriber:
        """Send no more to this push subscription."""
        subscribers.remove_device(self.player, **body)
        return subscriber_of(self.player)


def reminder_data(player: Player) -> dict[str, Any]:
    subscriber = Subscriber.objects.filter(player=player).first()
    if subscriber is None:
        return {}
    return {
        **serialize(ReminderChoicesSerializer, subscriber),
        "stopped": subscriber.stopped,
        "unanswered_since": subscriber.unanswered_since,
        "devices": list(subscriber.devices.values("endpoint", "created_at")),
        "recent": list(subscriber.reminders.values("kind", "occasion")),
    }


# A mail program posts here without a cookie (RFC 8058). The token is the proof.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since mail scanners open every link."""
    subscriber = Subscriber.objects.select_related("player").filter(token=token).first()
    if subscriber and request.method == "POST":
        subscribers.stop_mail(subscriber.player)
        subscriber.by_mail = False
    if subscriber:
        use_language(subscriber.player.language)
    status = 200 if subscriber else 404
    context = {"subscriber": subscriber, "language": language_in_use()}
    return render(request, "reminders/unsubscribe.html", context, status=status)


urlpatterns = [
    path("api/v1/reminders", RemindersView.as_view()),
    path("api/v1/reminders/devices", DevicesView.as_view()),
    path("api/v1/reminders/devices/remove", DeviceRemovalView.as_view()),
    path("unsubscribe/<slug:token>", unsubscribe, name="unsubscribe"),
]
