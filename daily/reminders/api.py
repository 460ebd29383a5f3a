"""The routes by which a player chooses reminders, and the unsubscribe link."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import mail
from accounts.access import MemberView
from accounts.addresses import verified_address
from accounts.models import Mail, Player
from accounts.players import lock_player
from config.base import fields
from config.base.errors import ApiError
from daily.reminders import push
from daily.reminders.models import ENDPOINT_LENGTH, Device, Subscriber
from daily.reminders.queue import next_due
from daily.reminders.tasks import MAIL_TOPIC

MAX_DEVICES = 10
WINS_BEFORE_OFFER = 2


def subscriber_of(player: Player) -> Subscriber:
    """Unsaved, with the defaults, for a player who has never been asked."""
    found = Subscriber.objects.filter(player=player).first()
    return found or Subscriber(player=player, time_zone=settings.TIME_ZONE)


def is_offer_due(player: Player) -> bool:
    """Any change, even an empty one, ends the offer for good."""
    if Subscriber.objects.filter(player=player).exists():
        return False
    wins = player.entries.filter(finished_at__isnull=False)
    return wins[:WINS_BEFORE_OFFER].count() == WINS_BEFORE_OFFER


def can_be_mailed(player: Player) -> bool:
    return player.user is not None and verified_address(player.user) is not None


def change(player: Player, changes: Mapping[str, Any]) -> None:
    if changes.get("by_mail"):
        mail.check_on()
        if not can_be_mailed(player):
            raise ApiError("no_verified_address", "Reminders by mail need a verified address.", 409)
    with _changing(player) as subscriber:
        for name, value in changes.items():
            setattr(subscriber, name, value)
        subscriber.stopped, subscriber.unanswered_since = False, None


def add_device(player: Player, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser is one player's at a time, so this takes it from whoever had it."""
    if not push.is_allowed(endpoint):
        detail = (
            "This browser's push service is not one that this site knows. "
            "Its host can add it to YUKON_PUSH_HOSTS."
        )
        raise ApiError("unknown_push_service", detail)
    if not push.are_keys(p256dh, auth):
        raise ApiError("invalid_push_keys", "These are not the keys of a push subscription.")
    with _changing(player) as subscriber:
        values = {"subscriber": subscriber, "p256dh": p256dh, "auth": auth}
        Device.objects.update_or_create(values | {"created_at": timezone.now()}, endpoint=endpoint)
        oldest = subscriber.devices.order_by("-created_at", "-pk")[MAX_DEVICES:]
        Device.objects.filter(pk__in=[device.pk for device in oldest]).delete()
        subscriber.stopped, subscriber.unanswered_since = False, None


def remove_device(player: Player, endpoint: str) -> None:
    device = Device.objects.filter(subscriber_id=player.pk, endpoint=endpoint)
    if device.exists():
        with _changing(player):
            device.delete()


def stop_mail(player: Player) -> None:
    with _changing(player) as subscriber:
        subscriber.by_mail = False


@contextmanager
def _changing(player: Player) -> Iterator[Subscriber]:
    with transaction.atomic():
        lock_player(player.pk)
        subscriber, _ = Subscriber.objects.select_for_update(no_key=True).get_or_create(
            player=player, defaults={"time_zone": settings.TIME_ZONE}
        )
        yield subscriber
        is_on = not subscriber.stopped and (subscriber.by_mail or subscriber.devices.exists())
        subscriber.due_at = (
            next_due(subscriber.local_time, subscriber.time_zone, timezone.now()) if is_on else None
        )
        subscriber.save()
        if not subscriber.by_mail:
            Mail.objects.filter(address__user__player=player, topic__startswith=MAIL_TOPIC).delete()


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
    subscriber = subscriber_of(player)
    devices = Device.objects.filter(subscriber_id=player.pk).order_by("pk")
    return Response(
        {
            **ReminderChoicesSerializer(subscriber).data,
            "devices": list(devices.values_list("endpoint", flat=True)),
            "push_key": push.public_key(),
            "can_be_mailed": can_be_mailed(player),
            "stopped": subscriber.stopped,
            "offer": is_offer_due(player),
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
        change(self.player, changes)
        return _describe(self.player)


class DevicesView(MemberView):
    @extend_schema(request=DeviceSerializer, responses=RemindersSerializer)
    def post(self, request: Request) -> Response:
        """Send reminders to a browser's push subscription. The newest ten are kept."""
        add_device(self.player, **DeviceSerializer().run_validation(request.data))
        return _describe(self.player)


class DeviceRemovalView(MemberView):
    @extend_schema(request=EndpointSerializer, responses=RemindersSerializer)
    def post(self, request: Request) -> Response:
        """Send no more to this push subscription."""
        remove_device(self.player, **EndpointSerializer().run_validation(request.data))
        return _describe(self.player)


def reminder_data(player: Player) -> dict[str, Any]:
    subscriber = Subscriber.objects.filter(player=player).first()
    if subscriber is None:
        return {}
    return {
        **ReminderChoicesSerializer(subscriber).data,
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
        stop_mail(subscriber.player)
        subscriber.by_mail = False
    status = 200 if subscriber else 404
    return render(request, "reminders/unsubscribe.html", {"subscriber": subscriber}, status=status)


urlpatterns = [
    path("api/v1/reminders", RemindersView.as_view()),
    path("api/v1/reminders/devices", DevicesView.as_view()),
    path("api/v1/reminders/devices/remove", DeviceRemovalView.as_view()),
    path("unsubscribe/<slug:token>", unsubscribe, name="unsubscribe"),
]
