import secrets
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts import names
from config.base.text import isolate

NAME_KEYS = {"spelling_key": names.spelling_key, "shape_key": names.shape_key}
NAME_HELD_FOR = timedelta(days=30)


def named_like(name: str) -> models.Q:
    spelling, shape = names.spelling_key(name), names.shape_key(name)
    return models.Q(spelling_key=spelling) | models.Q(shape_key=shape)


class NameKeyField(models.TextField[str, str]):
    """Worked out from the username on every write, bulk ones too."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = NAME_KEYS[self.attname](model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # The exact name must keep working when a newer Unicode table gives it another key.
        exact = self.filter(username=username).first()
        return exact or self.get(spelling_key=names.spelling_key(username or ""))

    def named_like(self, name: str) -> models.QuerySet["User"]:
        return self.filter(named_like(name))

    def who_may_invite(self) -> models.QuerySet["User"]:
        permitted = self.with_perm("accounts.add_invitation", is_active=True)
        return permitted.filter(is_staff=True)

    def is_taken(self, name: str, asker: "User | None" = None) -> bool:
        """Whether anyone else has this name or one like it, or lately had."""
        own = (asker and asker.pk) or 0
        # In this order, so that a name being given up just now is found in one or the other.
        return (
            self.named_like(name).exclude(pk=own).exists()
            or FormerName.held().filter(named_like(name)).exclude(user__pk=own).exists()
        )


class User(AbstractUser):
    username = models.CharField(
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": names.TAKEN},
    )
    # The database keeps these unique, so a name stays unique even when two sign-ups race.
    spelling_key = NameKeyField(unique=True, editable=False)
    shape_key = NameKeyField(unique=True, editable=False)
    # Part of the session hash. A ban changes it, so lifting the ban restores no session.
    login_mark = models.CharField(max_length=16, default="", db_default="", editable=False)

    objects: ClassVar[Users] = Users()

    def __str__(self) -> str:
        return isolate(self.username)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], *NAME_KEYS]
        if not self.is_active:
            self.login_mark = secrets.token_hex(8)
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = [*kwargs["update_fields"], "login_mark"]
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.login_mark

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return (each + self.login_mark for each in super().get_session_auth_fallback_hash())

    def clean(self) -> None:
        super().clean()
        if self.username and User.objects.is_taken(self.username, asker=self):
            raise ValidationError(names.TAKEN, "username_taken")


class FormerName(models.Model):
    """A name that a user had. For a while nobody else may take it, and pass for them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    username = models.CharField(max_length=names.MAX_LENGTH)
    spelling_key = NameKeyField(db_index=True, editable=False)
    shape_key = NameKeyField(db_index=True, editable=False)
    until = models.DateTimeField(default=timezone.now, help_text="When it was changed.")
    by_staff = models.BooleanField(default=False)
    seen = models.BooleanField(default=False, help_text="The user has dismissed the notice.")

    def __str__(self) -> str:
        return isolate(self.username)

    @classmethod
    def held(cls) -> models.QuerySet["FormerName"]:
        return cls.objects.filter(until__gt=timezone.now() - NAME_HELD_FOR)


class Player(models.Model):
    """Whoever plays: a guest, known by their session alone, or a user."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    preferences = models.JSONField(default=dict, blank=True)
    listed = models.BooleanField(default=True, help_text="Appears on public leaderboards.")
    is_deleted = models.BooleanField(default=False, help_text="A worker is erasing their games.")
    language = models.CharField(max_length=16, blank=True, default="", db_default="")

    # Only daily.zones sets these, and they stay empty for a player who follows the site's zone.
    time_zone = models.CharField(max_length=64, blank=True, default="", db_default="")
    visited_on = models.DateField(null=True, blank=True, help_text="The last visit, in UTC.")
    # The player's day when their zone last changed, which keeps its end.
    kept_date = models.DateField(null=True, blank=True)
    kept_until = models.DateTimeField(null=True, blank=True)
    # The dates that their first zone cut short, which break no streak.
    cut_from = models.DateField(null=True, blank=True)
    cut_to = models.DateField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_deleted=True), name="player_deleted")
        ]

    def __str__(self) -> str:
        return str(self.user) if self.user else f"Guest {self.pk}"


class LoginFailure(models.Model):
    """A recent wrong password. The name is a digest: people type passwords there by mistake."""

    name_digest = models.CharField(max_length=64, db_index=True)
    network = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"From {self.network} at {self.at}"


class Mail(models.Model):
    """A message to one of a user's addresses, and what became of it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        REFUSED = "refused"

    address = models.ForeignKey("account.EmailAddress", models.CASCADE, related_name="mail")
    topic = models.CharField(max_length=100)
    subject = models.TextField()
    # Both can hold keys, so they are emptied as soon as the message stops waiting.
    body = models.TextField(blank=True)
    headers = models.JSONField(default=dict, blank=True)
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    try_at = models.DateTimeField(default=timezone.now)
    give_up_at = models.DateTimeField()
    once = models.BooleanField(default=False, help_text="Better lost than sent twice.")

    class Meta:
        indexes = [
            models.Index(
                fields=["try_at"], condition=models.Q(state="waiting"), name="mail_waiting"
            )
        ]

    def __str__(self) -> str:
        return f"{self.topic}: {self.state}"


def new_invitation_code() -> str:
    return get_random_string(20)


class Invitation(models.Model):
    """A link from staff that lets people sign up while YUKON_SIGNUP is `invite`."""

    code = models.CharField(max_length=20, unique=True, default=new_invitation_code)
    name = models.CharField(max_length=80, help_text="Whom it is for. Only staff see this.")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    max_uses = models.PositiveIntegerField()
    uses = models.PositiveIntegerField(default=0)
    is_revoked = models.BooleanField(default=False)
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Invitation for {isolate(self.name)}"

    @classmethod
    def usable(cls) -> models.QuerySet["Invitation"]:
        """An invitation works only while whoever made it could make another."""
        backed = models.Q(made_by=None) | models.Q(made_by__in=User.objects.who_may_invite())
        unused = cls.objects.filter(backed, uses__lt=models.F("max_uses"))
        return unused.filter(is_revoked=False, expires_at__gt=timezone.now())


class UnfinishedSignup(models.Model):
    """A user who is still making their first passkey, and so cannot log in yet."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    invitation = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Started at {self.started_at}"
