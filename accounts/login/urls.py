"""allauth's headless routes, after our replacements for some of them."""

from collections.abc import Callable
from functools import wraps

from allauth.headless.account.views import ManageEmailView
from allauth.headless.constants import Client
from allauth.headless.mfa.views import ManageWebAuthnView
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.urls import include, path

from accounts.login import provider
from accounts.login.passkey_signup import PasskeySignupView
from accounts.login.passkeys import PasskeyLoginView
from accounts.models import User
from accounts.players import lock_player

View = Callable[[HttpRequest], HttpResponseBase]


def with_player_locked(view: View) -> View:
    """A row that allauth added while the account was being deleted would fail the deletion."""

    @wraps(view)
    def locked(request: HttpRequest) -> HttpResponseBase:
        if request.method == "GET" or not isinstance(request.user, User):
            return view(request)
        with transaction.atomic():
            lock_player(request.user.player.pk)
            return view(request)

    return locked


urlpatterns = [
    path(
        "browser/v1/account/email",
        with_player_locked(ManageEmailView.as_api_view(client=Client.BROWSER)),
        name="manage_email",
    ),
    path(
        "browser/v1/account/authenticators/webauthn",
        with_player_locked(ManageWebAuthnView.as_api_view(client=Client.BROWSER)),
        name="manage_webauthn",
    ),
    path(
        "browser/v1/auth/webauthn/signup",
        PasskeySignupView.as_api_view(client=Client.BROWSER),
        name="signup_webauthn",
    ),
    path(
        "browser/v1/auth/webauthn/login",
        PasskeyLoginView.as_api_view(client=Client.BROWSER),
        name="login_webauthn",
    ),
    # allauth looks this up by name and provider. Hosts register it, so it must never move.
    path(
        "provider/callback",
        provider.callback,
        {"provider_id": settings.YUKON_OIDC_URL},
        name="openid_connect_callback",
    ),
    path("", include("allauth.headless.urls")),
]
