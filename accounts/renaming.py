"""Changes a player's name, holds the old one for a while, and tells them if staff did it."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts import names
from accounts.locks import lock_player
from accounts.models import FormerName, User, named_like
from accounts.words.checking import check_words
from config.base.errors import Refusal


def rename(user: User, name: str, *, by_staff: bool = False) -> None:
    """Raises Refusal, and changes nothing, if the name is not allowed or not free."""
    name = User.normalize_username(name)
    try:
        names.validate_name(name)
        if not by_staff:
            check_words(name)
        with transaction.atomic():
            lock_player(user.player.pk)
            current = User.objects.get(pk=user.pk)
            _require_free(current, name, by_staff)
            FormerName.objects.create(user=current, username=current.username, by_staff=by_staff)
            current.username = name
            current.save(update_fields=["username"])
    except ValidationError as error:
        raise Refusal("invalid_name", error.messages[0]) from None
    except IntegrityError:
        raise Refusal("username_taken", names.TAKEN) from None
    user.refresh_from_db()


def _require_free(user: User, name: str, by_staff: bool) -> None:
    if name == user.username:
        raise Refusal("same_name", "That is the name already.")
    if User.objects.is_taken(name, asker=user):
        raise Refusal("username_taken", names.TAKEN)
    if not by_staff and FormerName.held().filter(named_like(name), by_staff=True).exists():
        raise Refusal("name_removed", "Staff took that name away. Choose another.")


def renamed_from(user: User) -> str | None:
    """The name that the player last knew, if staff have changed it since."""
    unseen = user.former_names.filter(by_staff=True, seen=False).order_by("pk")
    name = unseen.values_list("username", flat=True).first()
    return None if name == user.username else name


def dismiss_notice(user: User) -> None:
    user.former_names.update(seen=True)


def name_since(name: str) -> str | None:
    """What the player who lately gave up this name is called, unless it is in use again."""
    key = names.spelling_key(name)
    held = FormerName.held().filter(spelling_key=key).exclude(user__spelling_key=key)
    return held.values_list("user__username", flat=True).first()
