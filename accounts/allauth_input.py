"""Stands before allauth's routes, which answer some malformed requests with a 500."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from config.base.api.parsing import read_json_object
from config.base.errors import Refusal

# allauth also mounts routes for phones and login codes, which this site does not have.
ROUTES = {
    "change_password",
    "config",
    "current_session",
    "login",
    "manage_email",
    "reauthenticate",
    "request_password_reset",
    "reset_password",
    "signup",
    "verify_email",
}


def allauth_reply(refusal: Refusal) -> JsonResponse:
    """A refusal in the shape of allauth's own. `param`, in its extras, names the field."""
    error = {"message": refusal.detail, "code": refusal.code, **refusal.extra}
    return JsonResponse({"status": refusal.status, "errors": [error]}, status=refusal.status)


class AllauthInput:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> JsonResponse | None:
        match = request.resolver_match
        if match and "headless" in match.app_names:
            try:
                _check(match.url_name, request.body)
            except Refusal as refusal:
                return allauth_reply(refusal)
        return None


def _check(route: str | None, body: bytes) -> None:
    if route not in ROUTES:
        raise Refusal("not_found", "This site does not offer that.", 404)
    for field, value in read_json_object(body or b"{}").items():
        kind, noun = (bool, "true or false") if field == "primary" else (str, "text")
        if value is not None and not isinstance(value, kind):
            raise Refusal("invalid", f"{field} must be {noun}.", param=field)
