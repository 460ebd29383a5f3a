"""Reads a device's answer before allauth does, which expects only some of the ways that fails."""

import struct
from typing import Any

from fido2.cose import CoseKey
from fido2.webauthn import AuthenticationResponse, RegistrationResponse

from config.base.errors import Refusal

# fido2 has no error of its own for bytes that it cannot decode.
UNREADABLE = (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error)


def check_credential(credential: dict[str, Any], *, is_new: bool) -> None:
    try:
        if is_new:
            _read_new(credential)
        else:
            AuthenticationResponse.from_dict(credential)
    except UNREADABLE:
        raise Refusal("invalid", "That is not a passkey's answer.", param="credential") from None


def _read_new(credential: dict[str, Any]) -> None:
    key = RegistrationResponse.from_dict(credential).response.attestation_object.auth_data
    algorithm = key.credential_data and key.credential_data.public_key.ALGORITHM
    if algorithm not in CoseKey.supported_algorithms():
        raise ValueError("It holds no key that could be checked.")
    # allauth reads this whenever it lists the passkey.
    credential.get("clientExtensionResults", {}).get("credProps", {}).get("rk")
