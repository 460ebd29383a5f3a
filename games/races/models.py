"""A lobby has seats and runs races, one after another. A racer is one seat's part in one race."""

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import Player
from config.base.errors import ApiError, not_found
from config.base.text import isolate
from games.models import CODE_LETTERS, VARIANT_CHOICES, Deal, Game, Grade
from games.races import guest_names

CODE_LENGTH = 6
IDLE_LOBBY_LIFETIME = timedelta(hours=24)
AWAY_AFTER = timedelta(seconds=90)
# Translators: Keep a space or brackets in it, so that no username can pass for it.
FORMER_PLAYER = gettext_lazy("Former player")


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)).upper()


def idle_closing() -> datetime:
    return timezone.now() + IDLE_LOBBY_LIFETIME


class State(models.TextChoices):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    OVER = "over"


class Pace(models.TextChoices):
    RELAXED = "relaxed"
    STEADY = "steady"
    QUICK = "quick"


COMPUTER_NAMES = {
    Pace.RELAXED: gettext_lazy("Computer (relaxed)"),
    Pace.STEADY: gettext_lazy("Computer (steady)"),
    Pace.QUICK: gettext_lazy("Computer (quick)"),
}


class Lobby(models.Model):
    """What a race's link leads to."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    variant = models.CharField(max_length=16, choices=VARIANT_CHOICES)
    grade = models.CharField(max_length=16, choices=Grade, blank=True)
    number = models.PositiveIntegerField(default=1, help_text="Of the race that is on or is next.")
    league_id = models.UUIDField(null=True, blank=True, help_text="Whose members are invited.")
    is_solo = models.BooleanField(default=False, help_text="Against a program or a recording.")
    created_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(default=idle_closing, help_text="Put off by each race.")

    class Meta:
        verbose_name_plural = "lobbies"
        indexes = [
            models.Index(
                fields=["league_id", "closes_at"],
                condition=Q(league_id__isnull=False),
                name="lobby_of_league",
            )
        ]

    def __str__(self) -> str:
        return f"Race {self.code}"

    @property
    def is_closed(self) -> bool:
        return timezone.now() >= self.closes_at

    def current_race(self) -> "Race | None":
        """None while the players wait for the host."""
        return self.races.filter(number=self.number).first()


class Seat(models.Model):
    """Outlasts its player's leaving and their account, so that the others' results stand."""

    class Kind(models.TextChoices):
        PERSON = "person"
        PROGRAM = "program"
        RECORDING = "recording"

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="seats")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.PERSON)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="seats")
    guest_name = models.CharField(max_length=40, blank=True)
    pace = models.CharField(max_length=16, choices=Pace, blank=True)
    recording = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")

    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    left_page = models.BooleanField(default=False, help_text="Until they next read the race.")
    has_left = models.BooleanField(default=False)
    was_removed = models.BooleanField(default=False)
    ready_for = models.PositiveIntegerField(default=0, help_text="The rematch that they asked for.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lobby", "player"], condition=Q(has_left=False), name="one_seat_each"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_person(self) -> bool:
        return self.kind == self.Kind.PERSON

    @property
    def is_away(self) -> bool:
        """Whoever is away keeps their seat, but is not entered in a race and is not its host."""
        return self.is_person and (self.left_page or timezone.now() - self.seen_at >= AWAY_AFTER)

    @property
    def name(self) -> str:
        """Only a username has no space in it, so nothing else here can pass for one."""
        if self.kind == self.Kind.PROGRAM:
            return str(COMPUTER_NAMES[Pace(self.pace)])
        if self.kind == self.Kind.RECORDING:
            name = self._name_of(self.recording.player if self.recording else None)
            return gettext("%(name)s (recording)") % {"name": isolate(name)}
        return self._name_of(self.player)

    def _name_of(self, player: Player | None) -> str:
        if player is None or player.is_deleted:
            return str(FORMER_PLAYER)
        if player.user is None:
            return guest_names.translated(self.guest_name)
        return player.user.username if player.user.is_active else str(FORMER_PLAYER)


class Race(models.Model):
    """Its state follows from its two times, so nothing has to run for it to start or to end."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="races", db_index=False)
    number = models.PositiveIntegerField()
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="races")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="Only ever brought forward.")
    is_settled = models.BooleanField(default=False, help_text="Its places are final.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lobby", "number"], name="race_number")]
        indexes = [
            models.Index(fields=["ends_at"], condition=Q(is_settled=False), name="race_unsettled")
        ]

    def __str__(self) -> str:
        return f"Race {self.number} of lobby {self.lobby_id}"

    def state(self, now: datetime) -> State:
        if self.is_settled or now >= self.ends_at:
            return State.OVER
        return State.COUNTDOWN if now < self.starts_at else State.RACING

    def ms_at(self, moment: datetime) -> int:
        return max(0, (moment - self.starts_at) // timedelta(milliseconds=1))

    def moment_at(self, ms: int) -> datetime:
        return self.starts_at + timedelta(milliseconds=ms)


class Racer(models.Model):
    """Keeps its own copy of the game's figures: the game may go on afterwards, or be deleted."""

    class Status(models.TextChoices):
        RACING = "racing"
        WON = "won"
        UNFINISHED = "unfinished"
        FORFEITED = "forfeited"

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="racers")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="racer")
    status = models.CharField(max_length=16, choices=Status, default=Status.RACING)

    version = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    progress = models.JSONField(
        default=list, help_text="Pairs of time and how far. A program's or recording's lie ahead."
    )

    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveSmallIntegerField(default=0)
    elapsed_ms = models.PositiveIntegerField(null=True, blank=True, help_text="Of a win.")
    too_fast = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "seat"], name="racer_once"),
            models.UniqueConstraint(fields=["race", "place"], name="racer_place"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat_id} in race {self.race_id}"


def lock_lobby(lobby_id: int) -> Lobby:
    """Guards its seats, races and places. See accounts.players for the order."""
    lobby = Lobby.objects.select_for_update(no_key=True).filter(pk=lobby_id).first()
    if lobby is None:
        raise no_such_race()
    return lobby


def no_such_race() -> ApiError:
    return not_found(gettext("No race has this code. Check it, or ask for the link again."))


def require_open(lobby: Lobby) -> None:
    if lobby.is_closed:
        raise ApiError(
            "race_finished", gettext("This race has finished, and nobody can join it now."), 409
        )
