"""Validates requests to allauth, which answers some bad ones with a 500 or with no reason."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import gettext

from accounts import mail
from accounts.access import use_account_language
from accounts.invitations import signup
from accounts.lockout import is_own_password
from accounts.login import passkeys
from accounts.login.passkey_signup import discard_signups
from accounts.models import Player
from config.base.errors import ApiError
from config.base.parser import read_json_object

PREFIX = "/_allauth/"
SIGNUP_ROUTES = {"provider_signup", "signup", "signup_webauthn"}
PASSKEY_ROUTES = {"login_webauthn", "manage_webauthn", "reauthenticate_webauthn", "signup_webauthn"}
# allauth also mounts routes for phones, codes and second factors, which this site does not have.
ROUTES = {
    *SIGNUP_ROUTES,
    *PASSKEY_ROUTES,
    "change_password",
    "config",
    "current_session",
    "login",
    "manage_email",
    "openid_connect_callback",
    "reauthenticate",
    "request_password_reset",
    "reset_password",
    "verify_email",
}
# These would remove a passkey that is the last login method, or rename one.
DISABLED = {("manage_webauthn", "DELETE"), ("manage_webauthn", "PUT")}
NEED_MAIL = {("request_password_reset", "POST"), ("manage_email", "PUT")}
NOT_TEXT = {"primary": bool, "credential": dict}
JSON_TYPES = {bool: "boolean", dict: "object", str: "string"}


def allauth_reply(error: ApiError) -> JsonResponse:
    """The error in allauth's format. `param`, in its extras, names the field."""
    entry = {"message": error.detail, "code": error.code, **error.extra}
    return JsonResponse({"status": error.status, "errors": [entry]}, status=error.status)


class AllauthInputMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> JsonResponse | None:
        if request.resolver_match and request.path.startswith(PREFIX):
            use_account_language(request)
            try:
                _check(request, request.resolver_match.url_name)
            except ApiError as error:
                return allauth_reply(error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> JsonResponse | None:
        """Lets our adapters raise ApiError."""
        if isinstance(error, Player.DoesNotExist):
            error = ApiError("not_authenticated", gettext("This account has been deleted."), 401)
        if isinstance(error, ApiError) and request.path.startswith(PREFIX):
            return allauth_reply(error)
        return None


def _check(request: HttpRequest, route: str | None) -> None:
    if route not in ROUTES or (route, request.method) in DISABLED:
        raise ApiError("not_found", gettext("This site does not offer that."), 404)
    if (route, request.method) in NEED_MAIL:
        mail.check_on()
    body = read_json_object(request.body or b"{}")
    for field, value in body.items():
        kind = NOT_TEXT.get(field, str)
        if value is not None and not isinstance(value, kind):
            raise ApiError(
                "invalid",
                gettext("%(field)s must be a JSON %(type)s.")
                % {"field": field, "type": JSON_TYPES[kind]},
                param=field,
            )
    if route == "change_password" and request.method == "POST":
        _count_guess(request, body.get("current_password"))
    if route in PASSKEY_ROUTES:
        _check_passkey(request, route, body)
    if route in SIGNUP_ROUTES and request.method == "POST":
        # Before the form, which would tell a stranger which names are taken.
        signup.check_may_join(body.get("invitation") or "")
        discard_signups(request)


def _count_guess(request: HttpRequest, password: str | None) -> None:
    """allauth refuses a wrong one, but checks it without the lockout."""
    if password and request.user.is_authenticated:
        is_own_password(request, password.strip())


def _check_passkey(request: HttpRequest, route: str, body: dict[str, Any]) -> None:
    passkeys.check_address(request)
    if route == "manage_webauthn":
        passkeys.check_passkey_count(request)
    if len(body.get("name") or "") > passkeys.MAX_NAME_LENGTH:
        detail = gettext("A name may have at most %(limit)s characters.") % {
            "limit": passkeys.MAX_NAME_LENGTH
        }
        raise ApiError("max_length", detail, param="name")
    if body.get("credential") is not None:
        is_new = route in ("manage_webauthn", "signup_webauthn")
        passkeys.check_credential(body["credential"], is_new=is_new)
