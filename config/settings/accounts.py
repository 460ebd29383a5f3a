"""Users and logins. docs/hosts/settings.md explains the choices."""

from typing import Literal

from config.settings import environment
from config.settings.site import YUKON_RATE_LIMITS
from config.settings.web import YUKON_URL

YUKON_SIGNUP = environment.choice("YUKON_SIGNUP", "open", ("open", "invite", "closed"))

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
    "socialaccount_login_error": "/login",
}

ACCOUNT_ADAPTER = "accounts.login.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_CHANGE_EMAIL = True
# An address belongs to whoever verifies it, so signing up with it reveals and blocks nothing.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""

MFA_ADAPTER = "accounts.login.passkeys.PasskeyAdapter"
MFA_SUPPORTED_TYPES = ["webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_WEBAUTHN_USER_VERIFICATION = "required"
MFA_ALLOW_UNVERIFIED_EMAIL = True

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
MFA_RATE_LIMITS = YUKON_RATE_LIMITS and {"webauthn_login": "200/m/ip"}
