from allauth.headless.constants import Client
from django.conf import settings
from django.urls import include, path

from accounts.ways_in import provider
from accounts.ways_in.passkey_signup import PasskeySignupView

urlpatterns = [
    path(
        "browser/v1/auth/webauthn/signup",
        PasskeySignupView.as_api_view(client=Client.BROWSER),
        name="signup_webauthn",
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
