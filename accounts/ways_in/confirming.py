"""A login lasts a year, so a change that could give the account away needs a recent proof."""

import time
from typing import Any

from allauth.account.signals import authentication_step_completed
from django.dispatch import receiver
from django.http import HttpRequest

from config.base.errors import Refusal

CONFIRMED_AT = "logged_in_at"
CONFIRMED_SECONDS = 300


def confirm(request: HttpRequest) -> None:
    request.session[CONFIRMED_AT] = time.time()


def withdraw(request: HttpRequest) -> None:
    request.session.pop(CONFIRMED_AT, None)


def is_confirmed(request: HttpRequest) -> bool:
    confirmed_at: float = request.session.get(CONFIRMED_AT, 0)
    return time.time() - confirmed_at <= CONFIRMED_SECONDS


def require_confirmed(request: HttpRequest) -> None:
    if not is_confirmed(request):
        raise Refusal("confirm_first", "Confirm that it is you, then try again.", 403)


@receiver(authentication_step_completed)
def confirm_by_password_or_passkey(
    request: HttpRequest, reauthenticated: bool = False, **_: Any
) -> None:
    if reauthenticated:
        confirm(request)
