"""Fits django-allauth to this site's names, wording and mail."""

import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts import mail, names
from accounts.addresses import verified_address
from accounts.allauth_input import allauth_reply
from accounts.models import User
from accounts.words.checking import check_words
from config.base.errors import Refusal
from config.base.site_name import site_name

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
        check_words(name)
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

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        """An address that is not verified may be mistyped, and so a stranger's."""
        address = verified_address(user)
        if address and address.email == email.lower():
            super().send_password_reset_mail(user, email, context)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Another tab may have removed the address just now.
        if address := EmailAddress.objects.filter(
            user=context["user"], email=email.lower()
        ).first():
            message = self.render_mail(template_prefix, email, context | {"site_name": site_name()})
            topic = template_prefix.removesuffix("_signup")
            mail.send(address, str(message.subject), str(message.body), topic=topic)
