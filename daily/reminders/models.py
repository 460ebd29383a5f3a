"""Who wants reminders, their devices, and the reminders that are waiting or sent."""

import secrets
from datetime import time

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player

ENDPOINT_LENGTH = 2000


def new_token() -> str:
    return secrets.token_hex(16)


class Subscriber(models.Model):
    """What a player wants to be told, and when. Nothing goes out without mail or a device."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="subscriber"
    )
    local_time = models.TimeField(default=time(19))
    # From before accounts had a zone. It serves until the account has one.
    time_zone = models.CharField(max_length=64)
    by_mail = models.BooleanField(default=False)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    # One for each kind of reminder, under its name.
    board = models.BooleanField(default=True)
    beaten = models.BooleanField(default=False)
    race = models.BooleanField(default=False)
    week = models.BooleanField(default=False)

    due_at = models.DateTimeField(null=True, blank=True, help_text="Null while nothing goes out.")
    unanswered_since = models.DateTimeField(null=True, blank=True)
    stopped = models.BooleanField(default=False, help_text="Went unanswered for too long.")

    class Meta:
        indexes = [models.Index(fields=["due_at"], name="subscriber_due")]

    def __str__(self) -> str:
        return f"Player {self.player_id} at {self.local_time:%H:%M}"

    @property
    def zone(self) -> str:
        return self.player.time_zone or self.time_zone or settings.TIME_ZONE


class Device(models.Model):
    """A browser's push subscription."""

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Reminder(models.Model):
    """One thing to tell one subscriber. The row outlasts the sending, so it is told only once."""

    class Kind(models.TextChoices):
        BOARD = "board"
        BEATEN = "beaten"
        RACE = "race"
        WEEK = "week"

    subscriber = models.ForeignKey(
        Subscriber, models.CASCADE, related_name="reminders", db_index=False
    )
    kind = models.CharField(max_length=8, choices=Kind)
    occasion = models.CharField(max_length=64, help_text="Such as the board's date.")
    # Ids, not words: a message is written as it is sent, so it is true then.
    about = models.JSONField(default=dict, blank=True)
    expires_at = models.DateTimeField(db_index=True)
    waiting = models.BooleanField(default=True)
    # Set when a push service asks for another try, which is then for these devices alone.
    retry_at = models.DateTimeField(null=True, blank=True)
    retry_devices = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscriber", "kind", "occasion"], name="one_reminder")
        ]
        indexes = [
            models.Index(fields=["expires_at"], condition=Q(waiting=True), name="reminder_waiting")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.occasion}"
