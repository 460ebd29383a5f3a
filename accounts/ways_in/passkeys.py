"""Fits allauth's second factors to passkeys, each of which is a whole way in."""

import ipaddress
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.http import HttpRequest
from django.http.request import split_domain_port

from config.base.errors import Refusal

MAX_PASSKEYS = 20
MAX_NAME_LENGTH = 100


class PasskeyAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": "That passkey was not accepted. It may have been removed."
    }

    def generate_authenticator_name(self, user: Any, type: Any) -> str:
        return "Passkey"

    def get_public_key_credential_user_entity(self, user: Any) -> dict[str, Any]:
        """A device lists its passkeys under this name, which allauth would make the email."""
        return super().get_public_key_credential_user_entity(user) | {"name": user.username}


def host_name(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def address_allows_passkeys(request: HttpRequest) -> bool:
    """Browsers tie a passkey to a host name, and offer one only over TLS or on localhost."""
    host = host_name(request)
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return request.is_secure() or f".{host}".endswith(".localhost")
    return False


def check_address(request: HttpRequest) -> None:
    if not address_allows_passkeys(request):
        detail = "Passkeys need an https address with a host name, or localhost."
        raise Refusal("passkeys_unavailable", detail, 409)


def check_room(request: HttpRequest) -> None:
    if Authenticator.objects.filter(user_id=request.user.pk or 0).count() >= MAX_PASSKEYS:
        detail = f"An account can have {MAX_PASSKEYS} passkeys at most."
        raise Refusal("too_many_passkeys", detail, 409)
