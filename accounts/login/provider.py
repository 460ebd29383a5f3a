"""The OpenID Connect provider. It says who someone is, and is trusted with nothing else."""

import logging
from typing import Any
from urllib.parse import quote

from allauth.account.signals import user_logged_in
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base.constants import AuthProcess
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext
from requests import ConnectionError, RequestException, Timeout

from accounts import names
from accounts.login import methods
from config.base.errors import ApiError, not_found

logger = logging.getLogger(__name__)

PROCESSES = {
    "login": AuthProcess.LOGIN,
    "connect": AuthProcess.CONNECT,
    # allauth then only sends the browser back, and leaves the rest to `pre_social_login`.
    "confirm": AuthProcess.REDIRECT,
}
# KeyError is what allauth makes of a reply that lacks a field.
FAILURES = (RequestException, KeyError)
PAUSED, PAUSE_SECONDS = "provider:paused", 15
# Seconds since the provider last checked who is there, or None if it does not say.
LOGIN_AGE = "login_age"


class TokenExchange(OpenIDConnectOAuth2Adapter):
    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: Any, pkce_code_verifier: str | None = None
    ) -> Any:
        """Tries both `client_secret_basic` and `client_secret_post`.

        A provider can list both yet accept only one from this client, without saying which.
        """
        listed = self.openid_config.get("token_endpoint_auth_methods_supported") or ()
        is_basic_first = bool(app.secret) and "client_secret_post" not in listed

        exchange = super().get_access_token_data

        def send(is_basic: bool) -> Any:
            client.basic_auth = is_basic
            # RFC 6749, 2.3.1: both are form-encoded inside the Basic header.
            client.consumer_key, client.consumer_secret = (
                quote(each, safe="") if is_basic else each for each in (app.client_id, app.secret)
            )
            return exchange(request, app, client, pkce_code_verifier)

        try:
            return send(is_basic_first)
        except OAuth2Error as first:
            try:
                return send(not is_basic_first)
            except OAuth2Error as second:
                raise OAuth2Error(f"{first}; then {second}") from None


class ProviderAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """What the sign-up form starts with."""
        user: Any = sociallogin.user
        user.username = _if_allowed(data.get("username") or data.get("first_name") or "")
        sociallogin.state[LOGIN_AGE] = _login_age(sociallogin.account.extra_data.get("id_token"))
        # Of the provider's claims, keep only a label by which the player knows the account.
        known_as = data.get("email") or data.get("username") or data.get("name") or ""
        sociallogin.account.extra_data = {"name": known_as}
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """allauth passes a ValidationError's code to the page, as `?error=`."""
        # allauth would keep these in the session until a newcomer has chosen a name.
        sociallogin.token = None
        sociallogin.state.pop("id_token", None)
        user: Any = sociallogin.user
        process = sociallogin.state["process"]
        if process == PROCESSES["confirm"]:
            if not sociallogin.is_existing or user != request.user:
                raise ValidationError("That is not this player's account.", "wrong_account")
            age = sociallogin.state[LOGIN_AGE]
            if age is None or age > methods.CONFIRMED_SECONDS:
                raise ValidationError("The provider did not ask for a new login.", "not_asked")
            methods.confirm(request)
        elif process == PROCESSES["login"] and not user.is_active:
            raise ValidationError(gettext("This account is suspended."), "account_inactive")

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Any:
        # The account gets the address in the form, and only our own link can verify it.
        sociallogin.email_addresses = []
        # Whoever makes an account is its owner, however long ago they logged in at the provider.
        sociallogin.state[LOGIN_AGE] = 0
        try:
            with transaction.atomic():
                return super().save_user(request, sociallogin, form)
        except IntegrityError:
            detail = gettext("That %(provider)s account has signed up already. Log in.") % {
                "provider": settings.YUKON_OIDC_NAME
            }
            raise ApiError("already_signed_up", detail, 409) from None

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        if exception:
            _record_failure(exception)


@receiver(user_logged_in)
def forget_confirmation_of_old_login(
    request: HttpRequest, sociallogin: SocialLogin | None = None, **_: Any
) -> None:
    """Otherwise anyone at the player's device could confirm, by logging out and in again."""
    if sociallogin and (sociallogin.state.get(LOGIN_AGE) or 0) > methods.CONFIRMED_SECONDS:
        methods.forget_confirmation(request)


def authorization_url(request: HttpRequest, purpose: str, back: str) -> str:
    """Where the page sends the browser. A redirect from a form would need a hole in the CSP."""
    if not settings.YUKON_OIDC_URL:
        raise not_found(gettext("This site has no provider to log in with."))
    if not cache.get(PAUSED):
        provider = get_adapter().get_provider(request, settings.YUKON_OIDC_URL)
        # 0 asks the provider to check who is there. Any value obliges it to say when it last did.
        extra = {"max_age": str(0 if purpose == "confirm" else settings.SESSION_COOKIE_AGE)}
        try:
            reply = provider.redirect(
                request, PROCESSES[purpose], back, headless=True, auth_params=extra
            )
            return str(reply["Location"])
        except FAILURES as error:
            _record_failure(error)
    detail = gettext("%(provider)s cannot be reached. Try again in a minute.") % {
        "provider": settings.YUKON_OIDC_NAME
    }
    raise ApiError("provider_unreachable", detail, 503, retry_after=PAUSE_SECONDS)


def callback(request: HttpRequest, provider_id: str) -> HttpResponseBase:
    if not settings.YUKON_OIDC_URL:
        raise not_found(gettext("This site has no provider to log in with."))
    if not cache.get(PAUSED):
        try:
            exchange = TokenExchange(request, provider_id)
            view = OAuth2CallbackView.adapter_view(exchange)  # type: ignore[no-untyped-call]
            reply: HttpResponseBase = view(request)
            return reply
        except FAILURES as error:
            _record_failure(error)
    page = "/account?provider=confirm&" if request.user.is_authenticated else "/login?"
    return redirect(f"{page}error=unknown")


def _login_age(claims: dict[str, Any] | None) -> float | None:
    """Both times are by the provider's clock, which may differ from ours."""
    match claims:
        case {"iat": int() | float() as issued_at, "auth_time": int() | float() as checked_at}:
            return issued_at - checked_at
    return None


def _record_failure(error: Exception) -> None:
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
