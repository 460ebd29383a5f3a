"""Fits django-allauth to this site's names, wording and mail."""

import logging
import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts import names
from accounts.allauth_input import allauth_reply
from accounts.models import User
from config.base.errors import Refusal

logger = logging.getLogger(__name__)

LOGGED_IN_AT = "logged_in_at"
FRESH_LOGIN_SECONDS = 300


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": "Another account has already verified this address.",
        "enter_current_password": "That is not your current password.",
        "incorrect_password": "That is not your password.",
        "invalid_or_expired_key": "This link has expired, or was used already.",
        "invalid_password_reset": "This link has expired, or was used already.",
        "username_password_mismatch": "That username and password don't match.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = User.normalize_username(username)
        names.validate_name(name)
        if not shallow and User.objects.is_taken(name):
            raise ValidationError(names.TAKEN, "username_taken")
        return name

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        # The password is hashed first, because on SQLite a transaction locks the whole file.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            lost_race = Refusal("username_taken", names.TAKEN, param="username")
            raise ImmediateHttpResponse(allauth_reply(lost_race)) from None
        return user

    def login(self, request: HttpRequest, user: Any) -> None:
        super().login(request, user)
        request.session[LOGGED_IN_AT] = time.time()

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Whoever can change the email can take the account, so an old login is not enough."""
        logged_in_at: float = self.request.session.get(LOGGED_IN_AT, 0)
        return time.time() - logged_in_at > FRESH_LOGIN_SECONDS

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """The pages give their own feedback. These messages would only turn up in the admin."""

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("The mail server did not take a message")
            # A sign-up stands without its message, and the account page can send it again.
            if not template_prefix.endswith("_signup"):
                failure = Refusal("mail_failed", "The mail could not be sent. Try later.", 503)
                raise ImmediateHttpResponse(allauth_reply(failure)) from None
