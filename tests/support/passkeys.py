"""A device that makes and uses one passkey, for tests that have no browser."""

import os
from hashlib import sha256

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

FLAG = AuthenticatorData.FLAG


class Device:
    def __init__(self, origin="http://localhost"):
        self.origin = origin
        self.id = os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.flags = FLAG.UP | FLAG.UV

    def create(self, reply):
        """The credential for allauth's reply with creation options."""
        options = reply.json()["data"]["creation_options"]["publicKey"]
        self.user_handle = options["user"]["id"]
        self.host_hash = sha256(options["rp"]["id"].encode()).digest()
        public_key = ES256.from_cryptography_key(self.key.public_key())
        attested = AttestedCredentialData.create(bytes(16), self.id, public_key)
        data = AuthenticatorData.create(self.host_hash, self.flags | FLAG.AT, 0, attested)
        return self._credential(
            clientDataJSON=CollectedClientData.create(
                "webauthn.create", options["challenge"], self.origin
            ),
            attestationObject=AttestationObject.create("none", data, {}),
        )

    def sign(self, reply):
        """The credential for allauth's reply with request options."""
        challenge = reply.json()["data"]["request_options"]["publicKey"]["challenge"]
        client = CollectedClientData.create("webauthn.get", challenge, self.origin)
        data = AuthenticatorData.create(self.host_hash, self.flags, 0)
        signature = self.key.sign(data + client.hash, ec.ECDSA(hashes.SHA256()))
        signed = self._credential(
            clientDataJSON=client, authenticatorData=data, signature=signature
        )
        signed["response"]["userHandle"] = self.user_handle
        return signed

    def _credential(self, **response):
        return {
            "id": websafe_encode(self.id),
            "rawId": websafe_encode(self.id),
            "type": "public-key",
            "response": {name: websafe_encode(value) for name, value in response.items()},
            "clientExtensionResults": {},
        }
