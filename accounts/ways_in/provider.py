"""The OpenID Connect provider. It says who someone is, and is trusted with nothing else."""

import logging
from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base.constants import AuthProcess
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from requests import ConnectionError, RequestException, Timeout

from accounts import names
from accounts.ways_in import confirming
from config.base.errors import Refusal, not_found

logger = logging.getLogger(__name__)

PROCESSES = {
    "login": AuthProcess.LOGIN,
    "connect": AuthProcess.CONNECT,
    # allauth then only sends the browser back, and leaves the rest to `pre_social_login`.
    "confirm": AuthProcess.REDIRECT,
}
# KeyError is what allauth makes of a reply that lacks a field.
FAULTS = (RequestException, KeyError)
PAUSED, PAUSE_SECONDS = "provider:paused", 15


class ProviderAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """What the sign-up form starts with."""
        user: Any = sociallogin.user
        user.username = _if_allowed(data.get("username") or data.get("first_name") or "")
        # Of all that the provider tells, only what lets the player know the account is kept.
        known_as = data.get("email") or data.get("username") or data.get("name") or ""
        sociallogin.account.extra_data = {"name": known_as}
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """The page finds the code of an error in its query, and has words for it."""
        user: Any = sociallogin.user
        process = sociallogin.state["process"]
        if process == PROCESSES["confirm"]:
            if not sociallogin.is_existing or user != request.user:
                raise ValidationError("That is not this player's account.", "wrong_account")
            confirming.confirm(request)
        elif process == PROCESSES["login"] and not user.is_active:
            raise ValidationError("This account is suspended.", "account_inactive")

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Any:
        # The account gets the address in the form, and only our own link can verify it.
        sociallogin.email_addresses = []
        try:
            with transaction.atomic():
                return super().save_user(request, sociallogin, form)
        except IntegrityError:
            detail = f"That {settings.YUKON_OIDC_NAME} account has signed up already. Log in."
            raise Refusal("already_signed_up", detail, 409) from None

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        if exception:
            _note_fault(exception)


def departure_url(request: HttpRequest, purpose: str, back: str) -> str:
    """Where the page sends the browser. A redirect from a form would need a hole in the CSP."""
    if not settings.YUKON_OIDC_URL:
        raise not_found("This site has no provider to log in with.")
    if not cache.get(PAUSED):
        provider = get_adapter().get_provider(request, settings.YUKON_OIDC_URL)
        # Asks the provider to check who is there, rather than trust a login of its own.
        extra = {"max_age": "0"} if purpose == "confirm" else {}
        try:
            reply = provider.redirect(
                request, PROCESSES[purpose], back, headless=True, auth_params=extra
            )
            return str(reply["Location"])
        except FAULTS as error:
            _note_fault(error)
    detail = f"{settings.YUKON_OIDC_NAME} cannot be reached. Try again in a minute."
    raise Refusal("provider_unreachable", detail, 503, retry_after=PAUSE_SECONDS)


def callback(request: HttpRequest, provider_id: str) -> HttpResponseBase:
    if not settings.YUKON_OIDC_URL:
        raise not_found("This site has no provider to log in with.")
    if not cache.get(PAUSED):
        try:
            reply: HttpResponseBase = views.callback(request, provider_id)
            return reply
        except FAULTS as error:
            _note_fault(error)
    page = "/account?provider=confirm&" if request.user.is_authenticated else "/login?"
    return redirect(f"{page}error=unknown")


def _note_fault(error: Exception) -> None:
    if isinstance(error, ConnectionError | Timeout):
        # Each further try would hold a web thread for as long.
        cache.set(PAUSED, True, PAUSE_SECONDS)
    logger.warning(
        "Cannot use the provider. Check YUKON_OIDC_URL, YUKON_OIDC_CLIENT_ID and "
        "YUKON_OIDC_CLIENT_SECRET: %r",
        error,
    )


def _if_allowed(name: str) -> str:
    try:
        names.validate_name(name)
    except ValidationError:
        return ""
    return name
