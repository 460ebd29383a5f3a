"""A league, its members and their reactions."""

import secrets
import uuid

from django.db import models
from django.utils import timezone

from accounts.models import Player
from config.base.text import isolate
from games.models import VARIANT_CHOICES

LEAGUE_NAME_LENGTH = 40
INVITE_LENGTH = 20


def new_invite_code() -> str:
    return secrets.token_hex(INVITE_LENGTH // 2)


class League(models.Model):
    """Its owner is its oldest member, so it never lacks one."""

    class Scoring(models.TextChoices):
        TIME = "time"
        MOVES = "moves"
        FRIENDLY = "friendly"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LEAGUE_NAME_LENGTH)
    invite_code = models.CharField(max_length=INVITE_LENGTH, unique=True, default=new_invite_code)
    created_at = models.DateTimeField(default=timezone.now)
    scoring = models.CharField(max_length=16, choices=Scoring, default=Scoring.TIME)
    variant = models.CharField(
        max_length=16, choices=VARIANT_CHOICES, blank=True, help_text="Blank if all count."
    )

    def __str__(self) -> str:
        return isolate(self.name)


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"


class Reaction(models.Model):
    """One member's response to another's game on a board. It goes when either leaves."""

    class Kind(models.TextChoices):
        STAR = "star"
        FIRE = "fire"
        WOW = "wow"
        HEART = "heart"
        CLOVER = "clover"

    giver = models.ForeignKey(Membership, models.CASCADE, related_name="reactions_given")
    receiver = models.ForeignKey(
        Membership, models.CASCADE, related_name="reactions_received", db_index=False
    )
    board = models.ForeignKey("daily.Board", models.CASCADE, related_name="reactions")
    kind = models.CharField(max_length=16, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["receiver", "board", "giver"], name="one_reaction")
        ]

    def __str__(self) -> str:
        return f"{self.kind} from {self.giver}"
