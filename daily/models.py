"""Boards, the entries on them, and the standings and tallies made from those."""

import calendar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from config.base.sql import AdvisoryLock
from daily.day_rules import BoardTimes

# This loads the leagues' models too. The first migration looks for the function here.
from daily.leagues.models import new_invite_code as new_invite_code
from games.models import Deal, Game, Grade, variant_choices

REASON_LENGTH = 200
TITLE_LENGTH = 60
# Shared to start a board or widen its times; taken alone to make or change one.
SCHEDULE = AdvisoryLock(int.from_bytes(b"schedule"))
# Shared to change one player's results; taken alone to void a board.
RESULTS = AdvisoryLock(int.from_bytes(b"results"))


class Board(models.Model):
    """One variant's deal for one day. daily.scheduling makes every change to it."""

    date = models.DateField()
    variant = models.CharField(max_length=16, choices=variant_choices)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="board")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    voided = models.BooleanField(default=False, help_text="Has no ranking, and breaks no streak.")
    opens_at = models.DateTimeField(help_text="When its date begins in the site's zone.")
    ends_at = models.DateTimeField(help_text="When its date ends in the site's zone.")
    locks_at = models.DateTimeField(help_text="When it begins for the site or any active player.")
    final_at = models.DateTimeField(help_text="When it closes. Only daily.zones moves it.")
    offered = models.BooleanField(default=False, help_text="The site was up on its day.")
    chosen = models.BooleanField(
        default=False, db_default=False, help_text="Staff chose its deal, so no worker replaces it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "variant"], name="one_board_a_day")]
        indexes = [models.Index(fields=["date"], condition=Q(voided=True), name="board_voided")]

    def __str__(self) -> str:
        return f"{self.get_variant_display()}, {self.date}"

    @property
    def times(self) -> BoardTimes:
        return BoardTimes(self.locks_at, self.final_at)

    @property
    def is_locked(self) -> bool:
        return timezone.now() >= self.locks_at

    @property
    def is_closed(self) -> bool:
        return timezone.now() >= self.final_at


class WeekdayGrade(models.Model):
    """One day of the weekly curve, once staff have set it."""

    weekday = models.PositiveSmallIntegerField(primary_key=True, help_text="0 is Monday.")
    grade = models.CharField(max_length=16, choices=Grade)

    class Meta:
        # Setting the curve takes daily.change_board.
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.name}: {self.get_grade_display()}"

    @property
    def name(self) -> str:
        return calendar.day_name[self.weekday]


class Entry(models.Model):
    """A player's one game on a board. Only daily.results and daily.boards.entries change it."""

    class State(models.TextChoices):
        DISQUALIFIED = "disqualified"
        PLAYING = "playing"
        UNRANKED = "unranked"
        ASSISTED = "assisted"
        HELD = "held"
        RANKED = "ranked"

    board = models.ForeignKey(Board, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    game = models.OneToOneField(Game, models.RESTRICT, related_name="entry")

    finished_at = models.DateTimeField(null=True, blank=True, help_text="When it was won.")
    elapsed_ms = models.PositiveBigIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    breaks = models.PositiveSmallIntegerField(default=0)
    assisted = models.BooleanField(default=False)
    reached = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How far it got before the close. Null if begun late."
    )

    late = models.BooleanField(default=False, help_text="Begun after the day, or won after close.")
    revealed = models.BooleanField(default=False, help_text="The player had seen the deal.")
    resigned = models.BooleanField(default=False)
    too_fast = models.BooleanField(default=False)
    approved = models.BooleanField(default=False, help_text="Staff accept it, fast as it is.")
    disqualified_for = models.CharField(max_length=REASON_LENGTH, blank=True)

    # These follow from the fields above, the board and the player. They are stored to be indexed.
    state = models.CharField(max_length=16, choices=State, default=State.PLAYING)
    points = models.PositiveIntegerField(default=0)
    listed = models.BooleanField(default=True)

    # Not stored: the API sets them, for the ranking that was asked for.
    rank: int | None = None
    percentile: int | None = None

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["board", "player"], name="one_entry_a_board")
        ]
        indexes = [
            models.Index(
                fields=["board", "state", "elapsed_ms", "moves", "finished_at", "player"],
                condition=Q(listed=True, finished_at__isnull=False),
                name="entry_ladder",
            ),
            models.Index(fields=["finished_at"], condition=Q(state="held"), name="entry_held"),
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.board}"

    @property
    def won(self) -> bool:
        return self.finished_at is not None


class StreakRepair(models.Model):
    """A day that counts towards a player's streak without a win."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="repairs", db_index=False)
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="one_repair_a_day")]

    def __str__(self) -> str:
        return f"{self.player} on {self.date}"


class Standing(models.Model):
    """The sum of a player's ranked wins in one variant and period. `ladder` names the ranking."""

    ladder = models.CharField(max_length=40, help_text="Such as kings/week/2027-01-04.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings")
    points = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    total_ms = models.PositiveBigIntegerField(default=0)
    listed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "player"], name="one_standing")]
        indexes = [
            models.Index(
                fields=["ladder", "-points", "total_ms", "player"],
                condition=Q(listed=True),
                name="standing_ladder",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.ladder}"


class Tally(models.Model):
    """How many rows of a public ranking lie in one band, so that no rank has to count them all."""

    ladder = models.CharField(max_length=40)
    band = models.BigIntegerField()
    size = models.IntegerField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["ladder", "band"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.ladder} from {self.band}"
