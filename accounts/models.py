from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts import names

NAME_KEYS = {"spelling_key": names.spelling_key, "shape_key": names.shape_key}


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
        return self.filter(spelling_key=names.spelling_key(name)) | self.filter(
            shape_key=names.shape_key(name)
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

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], *NAME_KEYS]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if self.username and User.objects.named_like(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(names.TAKEN, "username_taken")


class Player(models.Model):
    """Whoever plays: a guest, known by their session alone, or a user."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    preferences = models.JSONField(default=dict, blank=True)
    listed = models.BooleanField(default=True, help_text="Appears on public leaderboards.")

    def __str__(self) -> str:
        return self.user.username if self.user else f"Guest {self.pk}"


class LoginFailure(models.Model):
    """A recent wrong password. The name is a digest: people type passwords there by mistake."""

    name_digest = models.CharField(max_length=64, db_index=True)
    network = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"From {self.network} at {self.at}"
