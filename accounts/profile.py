"""What a player can change about their account, besides the email and password."""

from copy import copy
from typing import Any

from django.contrib.auth import authenticate, logout
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from accounts.deleting import delete_user
from accounts.lockout import WINDOW_MINUTES
from accounts.locks import lock_player
from accounts.models import Player, User
from accounts.signals import listing_changed
from accounts.ways_in import confirming, managing
from config.base.errors import Refusal
from config.base.http.rate_limits import RateLimit

# Each flip touches all of a player's results. Only returning is limited, so hiding always works.
RETURNS = RateLimit("returns to public boards", 3)


@transaction.atomic
def change_profile(player: Player, preferences: dict[str, Any], listed: bool | None) -> Player:
    """Preferences merge, so that two devices that change different ones both keep theirs."""
    player = lock_player(player.pk)
    was_listed = player.listed
    if listed and not was_listed:
        RETURNS.spend(player.pk)
    player.preferences |= preferences
    player.listed = was_listed if listed is None else listed
    player.save(update_fields=["preferences", "listed"])
    if player.listed != was_listed:
        listing_changed.send(Player, player=player)
    return player


def delete_account(request: HttpRequest, password: str | None) -> None:
    user = request.user
    assert isinstance(user, User)
    if password is not None:
        _check_password(request, password)
    elif managing.has_other_than_password(request, user):
        confirming.require_confirmed(request)
    else:
        raise Refusal("invalid_request", "password: This field is required.")
    if user.is_staff:
        # So that a site cannot lose its last administrator.
        raise Refusal("staff_account", "A staff account can be deleted only in the admin.", 403)
    # A copy, since Django blanks the id of what it deletes, and logging out reads it.
    delete_user(copy(user))
    logout(request)


def _check_password(request: HttpRequest, password: str) -> None:
    try:
        user = authenticate(request, username=request.user.get_username(), password=password)
    except ValidationError as lock:
        wait = WINDOW_MINUTES * 60
        raise Refusal("too_many_login_attempts", lock.messages[0], 429, retry_after=wait) from None
    if user is None:
        raise Refusal("incorrect_password", "That is not your password.")
