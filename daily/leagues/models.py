"""A league, its members, their reactions, its seasons and its chat."""

import secrets
import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from config.base.text import isolate
from games.models import variant_choices

LEAGUE_NAME_LENGTH = 40
INVITE_LENGTH = 20


def new_invite_code() -> str:
    return secrets.token_hex(INVITE_LENGTH // 2)


class League(models.Model):
    """Its owner is the oldest active member with the highest role, so it never lacks one."""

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
        max_length=16, choices=variant_choices, blank=True, help_text="Blank if all count."
    )
    wall_code = models.CharField(max_length=INVITE_LENGTH, unique=True, null=True, blank=True)

    def __str__(self) -> str:
        return isolate(self.name)


class Membership(models.Model):
    class Role(models.IntegerChoices):
        MEMBER = 0
        ORGANISER = 1
        OWNER = 2

    league = models.ForeignKey(League, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    role = models.PositiveSmallIntegerField(
        choices=Role, default=Role.MEMBER, db_default=0, help_text="As the owner last set it."
    )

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


class Season(models.Model):
    """A run of days with a table of its own. daily.leagues.seasons makes every change to it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LEAGUE_NAME_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()
    best_days = models.PositiveSmallIntegerField(null=True, blank=True)
    repeats = models.BooleanField(default=False, help_text="A season for each month follows it.")

    is_over = models.BooleanField(default=False)
    # The league's, as they stood at the close. Blank until then.
    scoring = models.CharField(max_length=16, choices=League.Scoring, blank=True)
    variant = models.CharField(max_length=16, choices=variant_choices, blank=True)

    class Meta:
        # The admin has no page for seasons.
        default_permissions = ()
        indexes = [
            models.Index(fields=["last_day"], condition=Q(is_over=False), name="season_open"),
            models.Index(fields=["last_day"], condition=Q(repeats=True), name="season_repeats"),
        ]

    def __str__(self) -> str:
        return isolate(self.name)

    @property
    def length(self) -> int:
        return (self.last_day - self.first_day).days + 1


class SeasonMember(models.Model):
    """Someone who was in the league when the season closed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seasons")
    days = models.JSONField(
        default=list, help_text="Once the account is deleted: each day's points, wins and effort."
    )

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_season_row")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class Chat(models.Model):
    """Where a league posts its results. daily.leagues.chat makes every change to it."""

    class Service(models.TextChoices):
        SLACK = "slack"
        DISCORD = "discord"

    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    service = models.CharField(max_length=16, choices=Service)
    sealed_address = models.TextField(blank=True, help_text="Encrypted. Blank once it is dead.")
    next_day = models.DateField(help_text="The first day that has not been posted.")
    due_at = models.DateTimeField(db_index=True)
    failing_since = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The chat of {self.league}"

    @property
    def is_on(self) -> bool:
        return bool(self.sealed_address)


class Correction(models.Model):
    """Its stamp changes whenever moderation changes a player's result on a closed board."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.UUIDField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player}: {self.stamp}"
