"""Checks passwords for the site and the admin alike, and locks a name after repeated failures.

Failures are counted in the database, so the lock holds across processes and without Redis.
"""

from datetime import datetime, timedelta
from typing import Any

from allauth.account.signals import password_reset
from django.contrib.auth import authenticate
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts import known_browsers
from accounts.models import LoginFailure, Player, User
from accounts.names import spelling_key
from accounts.renames import new_name_of
from config.base.errors import ApiError
from config.base.rate_limits import RateLimit, network_of
from config.base.sql import Columns, first_row
from config.base.text import isolate

WINDOW_MINUTES = 15
# The second limit is the higher, so that one stranger cannot lock a player out everywhere.
FAILURES_FROM_ONE_NETWORK = 5
FAILURES_FROM_ALL_NETWORKS = 25
# allauth has its own limit, but does not see the admin's login.
PASSWORD_CHECKS = RateLimit("logins from one address", 300)

# Every request runs this, and the ORM takes longer to build it than the database to answer.
USER, PLAYER = Columns(User), Columns(Player)
READ_USER = f"""
    SELECT {USER.sql}, {PLAYER.sql}
    FROM accounts_user JOIN accounts_player ON user_id = accounts_user.id
    WHERE accounts_user.id = %s AND is_active
"""


class LockoutBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        if row := first_row(READ_USER, user_id):
            user = USER.build(row)
            user.player = PLAYER.build(row, USER)
            return user
        return None

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """Refuses with a ValidationError, which the login form that is calling then shows."""
        if username is None or password is None:
            return None
        request = request or HttpRequest()
        digest = _digest(username, known_browsers.has_used(request, username))
        attempt = LoginFailure(name_digest=digest, network=network_of(request))
        _refuse_if_locked(attempt)
        new_name = new_name_of(username)
        user = AllowAllUsersModelBackend().authenticate(request, new_name or username, password)
        if user is None:
            attempt.save()
            prune_failures()
            if "@" in username:
                raise ValidationError(
                    gettext("Log in with your username, not your email address."),
                    "username_password_mismatch",
                )
            return None
        if not user.is_active:
            raise ValidationError(gettext("This account is suspended."), "account_inactive")
        if new_name:
            raise ValidationError(
                gettext("Your name is now %(name)s. Log in with that.")
                % {"name": isolate(new_name)},
                "renamed",
            )
        LoginFailure.objects.filter(
            name_digest=attempt.name_digest, network=attempt.network
        ).delete()
        return user


def is_own_password(request: HttpRequest, password: str) -> bool:
    """For a caller who is logged in. A wrong one counts towards the lock, which raises ApiError."""
    try:
        return bool(authenticate(request, username=request.user.get_username(), password=password))
    except ValidationError as lock:
        wait = WINDOW_MINUTES * 60
        raise ApiError("too_many_login_attempts", lock.messages[0], 429, retry_after=wait) from None


def _refuse_if_locked(attempt: LoginFailure) -> None:
    try:
        PASSWORD_CHECKS.spend(attempt.network)
    except ApiError as error:
        raise ValidationError(error.detail, error.code) from None
    recent = LoginFailure.objects.filter(name_digest=attempt.name_digest, at__gt=_window_start())
    networks = list(recent.values_list("network", flat=True))
    if (
        networks.count(attempt.network) >= FAILURES_FROM_ONE_NETWORK
        or len(networks) >= FAILURES_FROM_ALL_NETWORKS
    ):
        raise ValidationError(
            gettext("Too many wrong passwords for this name. Try again in %(limit)s minutes.")
            % {"limit": WINDOW_MINUTES},
            "too_many_login_attempts",
        )


def prune_failures() -> None:
    LoginFailure.objects.filter(at__lte=_window_start()).delete()


def _window_start() -> datetime:
    return timezone.now() - timedelta(minutes=WINDOW_MINUTES)


def _digest(name: str, in_known_browser: bool) -> str:
    """The player's own browsers are counted apart, so that strangers cannot lock them out."""
    salt = "own login failure" if in_known_browser else "login failure"
    return salted_hmac(salt, spelling_key(name), algorithm="sha256").hexdigest()


@receiver(password_reset)
def unlock_after_reset(user: User, **_: Any) -> None:
    digests = [_digest(user.username, is_known) for is_known in (False, True)]
    LoginFailure.objects.filter(name_digest__in=digests).delete()
