"""Fits django-allauth to this site's names, wording and mail."""

from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from accounts import mail, names
from accounts.addresses import verified_address
from accounts.invitations import signup
from accounts.login import methods
from accounts.login.passkey_signup import begin_signup
from accounts.models import User
from accounts.players import lock_player
from accounts.words.models import check_words
from config.base.errors import ApiError
from config.base.languages import speaking
from config.base.site_name import site_name


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": gettext_lazy("Another account has already verified this address."),
        "enter_current_password": gettext_lazy("That is not your current password."),
        "incorrect_password": gettext_lazy("That is not your password."),
        "invalid_or_expired_key": gettext_lazy("This link has expired, or was used already."),
        "invalid_password_reset": gettext_lazy("This link has expired, or was used already."),
        "username_password_mismatch": gettext_lazy("That username and password do not match."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = User.normalize_username(username)
        names.validate_name(name)
        check_words(name)
        if not shallow and User.objects.is_taken(name):
            raise ValidationError(names.TAKEN, "username_taken")
        return name

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.YUKON_SIGNUP != "closed"

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        """Every sign-up ends here, whether by password, passkey or provider."""
        # The password is hashed first, because on SQLite a transaction locks the whole file.
        super().save_user(request, user, form, commit=False)
        invitation = form.data.get("invitation") or ""
        try:
            with transaction.atomic():
                user.save()
                if request.resolver_match and request.resolver_match.url_name == "signup_webauthn":
                    begin_signup(request, user, invitation)
                else:
                    signup.use_invitation(invitation)
        except IntegrityError:
            raise ApiError("username_taken", names.TAKEN, param="username") from None
        return user

    def set_password(self, user: Any, password: str) -> None:
        """allauth saves the whole row, which would undo a ban or a deletion made meanwhile."""
        user.set_password(password)
        with transaction.atomic():
            lock_player(user.player.pk)
            user.save(update_fields=["password"])

    def get_login_stages(self) -> list[str]:
        """Without allauth's stage that would ask for a passkey on top of a password."""
        return [
            "allauth.mfa.webauthn.stages.PasskeySignupStage",
            "allauth.account.stages.EmailVerificationStage",
        ]

    def respond_user_inactive(self, request: HttpRequest, user: Any) -> NoReturn:
        raise ApiError("account_inactive", gettext("This account is suspended."))

    def login(self, request: HttpRequest, user: Any) -> None:
        super().login(request, user)
        methods.confirm(request)

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        return not methods.is_confirmed(self.request)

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
            facts = context | {"site_name": site_name()}
            with speaking(context["user"].player.language):
                message = self.render_mail(template_prefix, email, facts)
            topic = template_prefix.removesuffix("_signup")
            mail.send(address, str(message.subject), str(message.body), topic=topic)
