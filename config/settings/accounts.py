"""Users, logins and mail. docs/accounts.md explains the choices."""

from typing import Literal
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.settings import environment
from config.settings.site import YUKON_RATE_LIMITS
from config.settings.web import YUKON_URL

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.lockout.LockoutBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600

HEADLESS_ONLY = True
HEADLESS_CLIENTS = ("browser",)
# Keys travel in the query, which logs leave out.
HEADLESS_FRONTEND_URLS = {
    "account_confirm_email": YUKON_URL + "/account/verify?key={key}",
    "account_reset_password_from_key": YUKON_URL + "/account/reset?key={key}",
}

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_CHANGE_EMAIL = True
# An address belongs to whoever verifies it, so signing up with it reveals and blocks nothing.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""

# Limits by address leave room for a few classrooms behind one router.
ACCOUNT_RATE_LIMITS: dict[str, str | None] | Literal[False] = YUKON_RATE_LIMITS and {
    "signup": "150/m/ip,1000/h/ip",
    "login": "200/m/ip",
    "login_failed": None,  # accounts.lockout counts these, in the database
    "reset_password": "60/m/ip,5/h/key",
    "reset_password_from_key": "60/m/ip",
    "manage_email": "10/m/user,30/h/user",
    "confirm_email": "1/m/key",
}

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}

YUKON_SENDS_MAIL = bool(environment.text("EMAIL_URL"))
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
DEFAULT_FROM_EMAIL = environment.text(
    "YUKON_FROM_EMAIL", f"Yukon <no-reply@{urlsplit(YUKON_URL).hostname or 'localhost'}>"
)
if YUKON_SENDS_MAIL:
    try:
        _server = urlsplit(environment.text("EMAIL_URL"))
        EMAIL_PORT = _server.port or SMTP_PORTS.get(_server.scheme)
        if _server.scheme not in SMTP_PORTS or not _server.hostname:
            raise ValueError
    except ValueError:
        raise ImproperlyConfigured(
            "EMAIL_URL must be like smtp+tls://user:password@host:587 (or smtp, or smtp+ssl)."
        ) from None
    # Otherwise a link would point wherever the request's Host header said.
    if not YUKON_URL:
        raise ImproperlyConfigured("EMAIL_URL needs YUKON_URL, the address for links in mail.")
    EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    EMAIL_HOST = _server.hostname
    EMAIL_HOST_USER = unquote(_server.username or "")
    EMAIL_HOST_PASSWORD = unquote(_server.password or "")
    EMAIL_USE_TLS = _server.scheme == "smtp+tls"
    EMAIL_USE_SSL = _server.scheme == "smtp+ssl"
    EMAIL_TIMEOUT = 5
