"""Fits allauth's second factors to passkeys, each of which is a whole way in."""

import ipaddress
from typing import Any

from allauth.headless.mfa.views import LoginWebAuthnView
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac
from fido2.utils import websafe_decode, websafe_encode

from config.base.errors import Refusal

MAX_PASSKEYS = 20
MAX_NAME_LENGTH = 100
HANDLE_SEPARATOR = b"."


class PasskeyAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": "That passkey was not accepted. It may be removed, or for another site."
    }

    def generate_authenticator_name(self, user: Any, type: Any) -> str:
        return "Passkey"

    def get_public_key_credential_user_entity(self, user: Any) -> dict[str, Any]:
        """A device keeps one passkey for each host name and `id`, and lists it under `name`.

        allauth's id is the primary key alone, which a site on another port has too, and which a
        restore can give to a second account. Its name is the email.
        """
        entity = super().get_public_key_credential_user_entity(user)
        account = f"{self.request.get_host()} {user.date_joined.timestamp()}"
        suffix = salted_hmac(__name__, account, algorithm="sha256").hexdigest()[:32].encode()
        return entity | {"id": entity["id"] + HANDLE_SEPARATOR + suffix, "name": user.username}


class PasskeyLoginView(LoginWebAuthnView):
    def handle_input(self, data: Any) -> Any:
        """Leaves allauth the primary key, which is all that an older passkey's handle has.

        The handle only finds the user. The signature is then checked with that user's keys.
        """
        credential = (data or {}).get("credential")
        if credential and isinstance(handle := credential["response"].get("userHandle"), str):
            primary_key = websafe_decode(handle).partition(HANDLE_SEPARATOR)[0]
            credential["response"]["userHandle"] = websafe_encode(primary_key)
        return super().handle_input(data)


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
