from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from daily.leagues.models import League
from daily.models import Entry

NOTE_LENGTH = 300


class Report(models.Model):
    """Deleted with its reporter's account, and with whatever it is about."""

    class Kind(models.TextChoices):
        NAME = "name", "A player's name"
        LEAGUE = "league", "A league's name"
        WIN = "win", "A suspicious win"

    id = models.BigAutoField(primary_key=True)
    kind = models.CharField(max_length=16, choices=Kind)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    about = models.TextField(help_text="The name or the win, as it read when it was reported.")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ("view", "change")
        indexes = [models.Index(fields=["id"], condition=Q(closed_at=None), name="report_open")]

    def __str__(self) -> str:
        return f"Report on {self.about}"

    @property
    def subject(self) -> models.Model:
        subject = self.entry or self.league or self.player
        assert subject is not None
        return subject

    def alike(self) -> models.QuerySet["Report"]:
        """Everyone's reports of the same thing. A new name is a new thing, but not a new win."""
        if self.entry_id:
            return Report.objects.filter(entry=self.entry_id)
        same = {"player": self.player_id, "league": self.league_id, "entry": None}
        return Report.objects.filter(about=self.about, **same)


def open_reports() -> models.QuerySet[Report]:
    return Report.objects.filter(closed_at=None).order_by("pk")
