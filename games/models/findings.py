"""What the solver has found out about positions, kept so that it is asked only once."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.deals import Deal, Verdict
from games.models.games import Game

# Skill over fewer moves says little, so it is neither charted nor worked out unasked.
SKILL_FROM_MOVES = 10


class Hint(models.Model):
    """What is known of a position off its deal's own winning line."""

    pk = models.CompositePrimaryKey("deal_id", "key")
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="hints", db_index=False)
    key = models.BigIntegerField(help_text="A hash of the position.")
    verdict = models.CharField(max_length=16, choices=Verdict)
    move = models.CharField(max_length=4, blank=True)
    distance = models.PositiveIntegerField(null=True, help_text="Moves to the win.")

    def __str__(self) -> str:
        return f"{self.verdict} {self.move}".strip()


class Review(models.Model):
    class Waiting(models.IntegerChoices):
        NO = 0
        FOR_SCORES = 1
        OPENED = 2

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    requested_at = models.DateTimeField(default=timezone.now)
    opened_at = models.DateTimeField(null=True, help_text="When its player first looked.")
    waiting = models.PositiveSmallIntegerField(
        choices=Waiting, default=Waiting.OPENED, help_text="Workers serve the highest first."
    )
    turn_at = models.DateTimeField(
        default=timezone.now, help_text="When it last had a worker; in the future while it has one."
    )
    nodes_spent = models.PositiveBigIntegerField(default=0)
    draft = models.JSONField(default=list, help_text="The findings so far.")
    frames_done = models.PositiveIntegerField(default=0)
    findings = models.JSONField(
        null=True, help_text="For each frame, its verdict, odds and mark. Null until done."
    )
    scores = models.JSONField(null=True, help_text="Null too if the findings have no odds yet.")

    class Meta:
        indexes = [
            models.Index(fields=["requested_at"], condition=Q(waiting__gt=0), name="review_waiting")
        ]

    def __str__(self) -> str:
        return f"Review of {self.game_id}"
