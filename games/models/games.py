"""A game, and its log of actions."""

import uuid
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.deals import VARIANT_CHOICES, Deal
from games.rules import VARIANTS
from games.rules.notation import read_piles
from games.rules.trail import Trail

BREAK_COST_MS = 20_000


class Game(models.Model):
    """The state that the log of actions leads to, kept so that no action has to read the log."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        WON = "won"
        RESIGNED = "resigned"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    variant = models.CharField(max_length=16, choices=VARIANT_CHOICES)
    board_date = models.DateField(null=True, blank=True, help_text="A label, for the player.")
    winnable = models.BooleanField(default=False, help_text="Dealt as proved winnable.")
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)

    may_pause = models.BooleanField(default=True)
    may_resign = models.BooleanField(default=True)
    may_get_help = models.BooleanField(default=True)
    limited_until = models.DateTimeField(
        null=True, blank=True, help_text="From then on, everything is allowed."
    )
    max_breaks = models.PositiveSmallIntegerField(default=0)
    watched = models.BooleanField(default=False, help_text="Sends `game_changed`.")
    time_counts = models.BooleanField(default=True, help_text="A win may be a best time.")

    version = models.PositiveIntegerField(default=0)
    position = models.TextField()
    steps = models.TextField(blank=True)
    depth = models.PositiveIntegerField(default=0)
    stuck = models.BooleanField(default=False)
    circling = models.BooleanField(default=False)
    how_far = models.PositiveSmallIntegerField(default=0, help_text="0 at the deal, 100 if won.")
    furthest = models.PositiveSmallIntegerField(default=0, help_text="The highest `how_far`.")

    moves = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    breaks = models.PositiveSmallIntegerField(default=0)
    assisted = models.BooleanField(default=False)
    skill = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="0 to 100, from its review. An assisted game has none."
    )

    started_at = models.DateTimeField(default=timezone.now)
    acted_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    clock_ms = models.PositiveBigIntegerField(default=0, help_text="Time before `running_since`.")
    running_since = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "-started_at"], name="game_history"),
            models.Index(fields=["started_at"], name="game_started"),
        ]

    def __str__(self) -> str:
        return f"{self.get_variant_display()} game {str(self.pk)[:8]}"

    @property
    def trail(self) -> Trail:
        return Trail(read_piles(VARIANTS[self.variant], self.position), self.steps, self.depth)

    @property
    def is_over(self) -> bool:
        return self.status != self.Status.PLAYING

    @property
    def paused(self) -> bool:
        return self.running_since is None and not self.is_over

    @property
    def played_ms(self) -> int:
        """A finished game's time, without the cost of its breaks."""
        return self.clock_ms - self.breaks * BREAK_COST_MS

    def is_limited(self, now: datetime | None = None) -> bool:
        """Whether `may_pause`, `may_resign` and `may_get_help` still bind."""
        return self.limited_until is not None and (now or timezone.now()) < self.limited_until

    def is_timed(self, now: datetime | None = None) -> bool:
        """Whether its clock is the server's alone: it neither pauses nor believes `ago_ms`."""
        return not self.may_pause and self.is_limited(now)

    def elapsed_ms(self, now: datetime | None = None) -> int:
        if self.running_since is None:
            return self.clock_ms
        running = (now or timezone.now()) - self.running_since
        return self.clock_ms + max(0, running // timedelta(milliseconds=1))


class LoggedAction(models.Model):
    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    number = models.PositiveIntegerField(help_text="The game's version before this action.")
    text = models.CharField(max_length=16)
    at_ms = models.PositiveBigIntegerField(help_text="The game's clock when it was made.")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.text
