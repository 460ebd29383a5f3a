"""Changes a player's name, holds the old one for a while, and tells them if staff did it."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.timezone import localtime
from django.utils.translation import gettext

from accounts import names
from accounts.models import NAME_HELD_FOR, FormerName, User, named_like
from accounts.players import lock_player
from accounts.words.models import check_words
from config.base.errors import ApiError
from config.base.languages import long_date


def rename(user: User, name: str, *, by_staff: bool = False) -> None:
    """Raises ApiError, and changes nothing, if the name is not allowed or not free."""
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
        raise ApiError("invalid_name", error.messages[0]) from None
    except IntegrityError:
        raise ApiError("username_taken", names.TAKEN) from None
    user.refresh_from_db()


@transaction.atomic
def rename_self(user: User, name: str) -> None:
    """Refused while their previous name is still held, so that nobody can hold many names."""
    lock_player(user.player.pk)
    user.refresh_from_db()
    if name == user.username:
        return
    if allowed_at := next_own_rename(user):
        detail = gettext(
            "A name can be changed once in %(limit)s days. From %(date)s you can change "
            "yours again."
        ) % {"limit": NAME_HELD_FOR.days, "date": long_date(localtime(allowed_at).date())}
        raise ApiError("renamed_recently", detail, 409)
    rename(user, name)


def next_own_rename(user: User) -> datetime | None:
    """None if the player may change their name now, as they may when staff chose it."""
    latest = FormerName.held().filter(user=user).order_by("pk").last()
    return latest.until + NAME_HELD_FOR if latest and not latest.by_staff else None


def _require_free(user: User, name: str, by_staff: bool) -> None:
    if name == user.username:
        raise ApiError("same_name", gettext("That is the name already."))
    if User.objects.is_taken(name, asker=user):
        raise ApiError("username_taken", names.TAKEN)
    if not by_staff and FormerName.held().filter(named_like(name), by_staff=True).exists():
        raise ApiError("name_removed", gettext("Staff removed that name. Choose another."))


def renamed_from(user: User) -> str | None:
    """The name that the player last knew, if staff have changed it since."""
    unseen = user.former_names.filter(by_staff=True, seen=False).order_by("pk")
    name = unseen.values_list("username", flat=True).first()
    return None if name == user.username else name


def new_name_of(name: str) -> str | None:
    """The present name of the player who lately had this one, unless it is theirs again."""
    key = names.spelling_key(name)
    held = FormerName.held().filter(spelling_key=key).exclude(user__spelling_key=key)
    return held.values_list("user__username", flat=True).first()
