"""Passkeys: where they work, checks of a browser's credential, and logging in with one."""

import ipaddress
import struct
from typing import Any

from allauth.headless.mfa.views import LoginWebAuthnView
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_lazy
from fido2.cose import CoseKey
from fido2.utils import websafe_decode, websafe_encode
from fido2.webauthn import AuthenticationResponse, RegistrationResponse

from accounts.login.methods import host_name
from config.base.errors import ApiError

# fido2 has no error of its own for bytes that it cannot decode.
UNREADABLE = (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error)

MAX_PASSKEYS = 20
MAX_NAME_LENGTH = 100
HANDLE_SEPARATOR = b"."


def check_credential(credential: dict[str, Any], *, is_new: bool) -> None:
    try:
        if is_new:
            _read_new(credential)
        else:
            AuthenticationResponse.from_dict(credential)
    except UNREADABLE:
        raise ApiError(
            "invalid", gettext("That is not a passkey's answer."), param="credential"
        ) from None


def _read_new(credential: dict[str, Any]) -> None:
    key = RegistrationResponse.from_dict(credential).response.attestation_object.auth_data
    algorithm = key.credential_data and key.credential_data.public_key.ALGORITHM
    if algorithm not in CoseKey.supported_algorithms():
        raise ValueError("It holds no key that could be checked.")
    # allauth reads this whenever it lists the passkey.
    credential.get("clientExtensionResults", {}).get("credProps", {}).get("rk")


class PasskeyAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": gettext_lazy(
            "That passkey was not accepted. It may be removed, or for another site."
        )
    }

    def generate_authenticator_name(self, user: Any, type: Any) -> str:
        return gettext("Passkey")

    def get_public_key_credential_user_entity(self, user: Any) -> dict[str, Any]:
        """A device keeps one passkey for each host name and `id`, and lists it under `name`.

        allauth's id is the primary key alone, which a site on another port has too, and which a
        restore can give to a second account. Its name is the email.
        """
        entity = super().get_public_key_credential_user_entity(user)
        account = f"{self.request.get_host()} {user.date_joined.timestamp()}"
        suffix = salted_hmac("user handle", account, algorithm="sha256").hexdigest()[:32].encode()
        return entity | {"id": entity["id"] + HANDLE_SEPARATOR + suffix, "name": user.username}


class PasskeyLoginView(LoginWebAuthnView):
    def handle_input(self, data: Any) -> Any:
        """Cuts the user handle down to the primary key, which is what allauth expects.

        The handle only finds the user. The signature is then checked with that user's keys.
        """
        credential = (data or {}).get("credential")
        if credential and isinstance(handle := credential["response"].get("userHandle"), str):
            primary_key = websafe_decode(handle).partition(HANDLE_SEPARATOR)[0]
            credential["response"]["userHandle"] = websafe_encode(primary_key)
        return super().handle_input(data)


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
        detail = gettext("Passkeys need an https address with a host name, or localhost.")
        raise ApiError("passkeys_unavailable", detail, 409)


def check_passkey_count(request: HttpRequest) -> None:
    if Authenticator.objects.filter(user_id=request.user.pk or 0).count() >= MAX_PASSKEYS:
        detail = gettext("An account can have %(limit)s passkeys at most.") % {
            "limit": MAX_PASSKEYS
        }
        raise ApiError("too_many_passkeys", detail, 409)
