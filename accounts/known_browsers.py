"""A cookie that lists the accounts that a browser has been logged in to. It is not a login."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase

from accounts.models import User
from accounts.names import spelling_key
from config.base.middleware import Handler

COOKIE = f"{settings.SESSION_COOKIE_NAME}-known"
# The most that browsers allow, and longer than a login lasts.
COOKIE_SECONDS = 400 * 24 * 3600
MOST_ACCOUNTS = 10


def has_used(request: HttpRequest, name: str) -> bool:
    """Whether this browser is, or has been, logged in to the account of this name."""
    user = getattr(request, "user", None)
    ids = [*_user_ids(request), user and user.pk]
    return User.objects.filter(pk__in=ids, spelling_key=spelling_key(name)).exists()


def _user_ids(request: HttpRequest) -> list[str]:
    listed = request.get_signed_cookie(COOKIE, None)
    return listed.split(".") if listed else []


@receiver([user_logged_in, user_logged_out])
def note_user(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user:
        vars(request)["known_user_id"] = str(user.pk)


def set_cookie(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if user_id := vars(request).get("known_user_id"):
            ids = list(dict.fromkeys([user_id, *_user_ids(request)]))
            response.set_signed_cookie(
                COOKIE,
                ".".join(ids[:MOST_ACCOUNTS]),
                max_age=COOKIE_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
