"""The OpenID Connect provider, if there is one. See docs/hosts/settings.md."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.settings import environment

DISCOVERY = "/.well-known/openid-configuration"
MAX_URL_LENGTH = 200

_url = environment.server_url("YUKON_OIDC_URL", ("https", "http"), "https://accounts.google.com")
_client_id = environment.text("YUKON_OIDC_CLIENT_ID")
_secret = environment.text("YUKON_OIDC_CLIENT_SECRET")

# Accounts are stored under it, so that no other provider's subject can pass for one of them.
YUKON_OIDC_URL = _url.removesuffix(DISCOVERY).rstrip("/")
_address = urlsplit(YUKON_OIDC_URL)
YUKON_OIDC_NAME = environment.text("YUKON_OIDC_NAME", _address.hostname or "")

if (_url or _client_id or _secret) and not (_url and _client_id):
    _missing = "YUKON_OIDC_CLIENT_ID" if _url else "YUKON_OIDC_URL"
    raise ImproperlyConfigured(f"{_missing} must be set too, or no YUKON_OIDC_ setting at all.")
if _address.query or _address.fragment or _address.username or len(YUKON_OIDC_URL) > MAX_URL_LENGTH:
    raise ImproperlyConfigured(
        "YUKON_OIDC_URL must be the provider's issuer, with no login or query, "
        f"in at most {MAX_URL_LENGTH} characters."
    )
# allauth takes TLS as proof of who sent a token, and checks no signature.
if _address.scheme == "http" and _address.hostname not in ("localhost", "127.0.0.1", "::1"):
    raise ImproperlyConfigured("YUKON_OIDC_URL must be an https address, unless it is localhost.")

_app = {
    "provider_id": YUKON_OIDC_URL,
    "name": YUKON_OIDC_NAME,
    "client_id": _client_id,
    "secret": _secret,
    "settings": {"server_url": YUKON_OIDC_URL, "oauth_pkce_enabled": True},
}
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_app]}} if _url else {}
SOCIALACCOUNT_ADAPTER = "accounts.login.provider.ProviderAdapter"
# The player chooses their name, and so shows their invitation.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5
