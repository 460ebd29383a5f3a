"""Puzzles, players' first answers to them, and the ratings of both."""

import secrets
from typing import TypedDict

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.models import CODE_LETTERS, Deal
from games.puzzles import glicko
from games.reviews.explanations import Reason
from games.rules import VARIANTS, Position
from games.rules.notation import read_piles

PUZZLE_VARIANTS = [name for name, variant in VARIANTS.items() if variant.hides_cards]
CODE_LENGTH = 12
FIRST_RATING = 1000
# An answer is right if its odds are within this of the best.
RIGHT_WITHIN = 0.08

# Indexes have these exact conditions.
OFFERED = Q(owner=None, retired=False)
UNMEASURED = Q(choices__isnull=True)


def variant_choices() -> list[tuple[str, str]]:
    """A function, so that a new variant needs no migration."""
    return [(name, VARIANTS[name].title) for name in PUZZLE_VARIANTS]


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class StoredChoice(TypedDict):
    moves: list[str]
    odds: float
    reason: Reason | None
    """Why it is wrong. None if it is right."""


class Mistake(models.TextChoices):
    PLACE = "place", "Covered a card that another needed"
    SPACE = "space", "Filled the only empty pile"
    HOME = "home", "Sent a card home too soon"
    ORDER = "order", "Made moves in the wrong order"
    HIDDEN = "hidden", "Left a hidden card face down"
    DEAD_END = "dead_end", "Left no useful move"
    OTHER = "other"


class Rated(models.Model):
    rating = models.FloatField(default=FIRST_RATING)
    deviation = models.FloatField(default=350)
    volatility = models.FloatField(default=0.06)
    answered = models.PositiveIntegerField(default=0, help_text="Rated answers.")
    solved = models.PositiveIntegerField(default=0, help_text="Those that were right.")

    class Meta:
        abstract = True

    @property
    def strength(self) -> glicko.Rating:
        return glicko.Rating(self.rating, self.deviation, self.volatility)


class Puzzle(Rated):
    """A mined position has no `Deal`, so it can never reach a pool, a board or a race."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    variant = models.CharField(max_length=16, choices=variant_choices)
    position = models.TextField()
    choices = models.JSONField(
        null=True, help_text="The best first. Null until a worker has measured a blunder again."
    )
    retired = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    # Only a puzzle that was made from a player's blunder has these.
    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="own_puzzles")
    deal = models.ForeignKey(Deal, models.CASCADE, null=True, related_name="puzzles")
    blunder = models.CharField(max_length=4, blank=True)
    due_at = models.DateTimeField(null=True, help_text="Null once they have got it right.")

    class Meta:
        indexes = [
            models.Index(fields=["variant", "rating"], condition=OFFERED, name="puzzle_offered"),
            models.Index(fields=["id"], condition=UNMEASURED, name="puzzle_unmeasured"),
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.code}"

    @property
    def start(self) -> Position:
        return read_piles(VARIANTS[self.variant], self.position)

    @property
    def stored_choices(self) -> list[StoredChoice]:
        return self.choices or []

    @property
    def is_rated(self) -> bool:
        return self.owner_id is None and not self.retired

    @property
    def is_toss_up(self) -> bool:
        """Whether a guess is right half of the time."""
        wrong = sum(choice["reason"] is not None for choice in self.stored_choices)
        return 2 * wrong <= len(self.stored_choices)


class PlayerRating(Rated):
    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="puzzle_rating"
    )
    answered_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Puzzle rating of player {self.player_id}"


class Progress(models.Model):
    """Where a player is in one variant's puzzles."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    variant = models.CharField(max_length=16, choices=variant_choices)
    current = models.ForeignKey(Puzzle, models.SET_NULL, null=True, related_name="+")
    used = models.PositiveIntegerField(default=0, help_text="Mined puzzles answered.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "variant"], name="progress_once")]
        indexes = [models.Index(fields=["variant", "used"], name="progress_keenest")]

    def __str__(self) -> str:
        return f"{self.variant} puzzles of player {self.player_id}"


class Answer(models.Model):
    """A player's first answer to a puzzle. Later ones are not stored."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="puzzle_answers", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="answers")
    moves = models.TextField()
    mistake = models.CharField(
        max_length=16, choices=Mistake, blank=True, help_text="Blank if it was right."
    )
    rating = models.FloatField(null=True, help_text="The player's afterwards. Null if unrated.")
    change = models.SmallIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="answer_once")]
        indexes = [models.Index(fields=["player", "id"], name="answer_history")]

    def __str__(self) -> str:
        return f"Answer of player {self.player_id} to puzzle {self.puzzle_id}"
