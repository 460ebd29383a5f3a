"""Lists and removes a user's login methods, and asks for a recent login before a change."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import authentication_step_completed, password_reset
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext

from accounts.models import User
from accounts.players import lock_player
from config.base.errors import ApiError, not_found

CONFIRMED_AT = "logged_in_at"
CONFIRMED_SECONDS = 300

KINDS = ("password", "passkey", "provider")


def confirm(request: HttpRequest) -> None:
    request.session[CONFIRMED_AT] = time.time()


def forget_confirmation(request: HttpRequest) -> None:
    request.session.pop(CONFIRMED_AT, None)


def is_confirmed(request: HttpRequest) -> bool:
    confirmed_at: float = request.session.get(CONFIRMED_AT, 0)
    return time.time() - confirmed_at <= CONFIRMED_SECONDS


def require_confirmed(request: HttpRequest) -> None:
    if not is_confirmed(request):
        raise ApiError("confirm_first", gettext("Confirm that it is you, then try again."), 403)


@receiver(authentication_step_completed)
def confirm_by_password_or_passkey(
    request: HttpRequest, reauthenticated: bool = False, **_: Any
) -> None:
    if reauthenticated:
        confirm(request)


@dataclass(frozen=True)
class LoginMethod:
    kind: str
    name: str
    # False for a passkey of another host name, or an account at a provider that the site left.
    works: bool = True
    known_as: str = ""
    added_at: datetime | None = None
    used_at: datetime | None = None
    row: Authenticator | SocialAccount | None = None

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.row.pk}" if self.row else self.kind


def login_methods(request: HttpRequest, user: User) -> list[LoginMethod]:
    keys = Authenticator.objects.filter(user=user).order_by("pk")
    accounts = SocialAccount.objects.filter(user=user).order_by("pk")
    return [
        *([LoginMethod("password", gettext("Password"))] if user.has_usable_password() else []),
        *(_passkey(request, key) for key in keys),
        *(_provider(account) for account in accounts),
    ]


def remove(request: HttpRequest, player_id: int, method_id: str) -> None:
    """Also logs out every other device, since one of them may be why it is being removed."""
    with transaction.atomic():
        user = User.objects.get(player=lock_player(player_id))
        methods = login_methods(request, user)
        removed = next((each for each in methods if each.id == method_id), None)
        if removed is None:
            raise not_found(
                gettext("Your account has no such way to log in. It may be removed already.")
            )
        if not any(each.works for each in methods if each is not removed):
            raise ApiError(
                "last_way_in", gettext("That is your only way to log in. Add another first."), 409
            )
        require_confirmed(request)
        if removed.row:
            removed.row.delete()
        else:
            user.set_unusable_password()
        user.login_mark = secrets.token_hex(8)
        user.save(update_fields=["password", "login_mark"])
    update_session_auth_hash(request, user)


@receiver(password_reset)
@transaction.atomic
def keep_only_password(user: User, **_: Any) -> None:
    """Whoever had the account may have added a way in, or begun to change its address."""
    lock_player(user.player.pk)
    Authenticator.objects.filter(user=user).delete()
    SocialAccount.objects.filter(user=user).delete()
    EmailAddress.objects.filter(user=user, verified=False).delete()
    user.login_mark = secrets.token_hex(8)
    user.save(update_fields=["login_mark"])


def _passkey(request: HttpRequest, row: Authenticator) -> LoginMethod:
    key = row.wrap()  # type: ignore[no-untyped-call]
    host_hash = sha256(host_name(request).encode()).digest()
    works = key.authenticator_data.rp_id_hash == host_hash and key.is_passwordless is not False
    return LoginMethod("passkey", key.name, works, "", row.created_at, row.last_used_at, row)


def _provider(row: SocialAccount) -> LoginMethod:
    works = row.provider == settings.YUKON_OIDC_URL
    name = settings.YUKON_OIDC_NAME if works else row.provider
    known_as = row.extra_data.get("name", "")
    return LoginMethod("provider", name, works, known_as, row.date_joined, row.last_login, row)


def host_name(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]
