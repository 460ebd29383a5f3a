"""A stand-in for a push service, and for the browsers behind it, on a free loopback port."""

import base64
import json
import os
import time
from pathlib import Path
from typing import Any

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.https_server import HttpsServer, PostHandler


class PushService(HttpsServer):
    def __init__(self, folder: Path, delay_seconds: float = 0) -> None:
        super().__init__(folder, _Handler)
        self.delay_seconds = delay_seconds
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.received: list[dict[str, Any]] = []
        self.statuses: dict[str, int] = {}
        self.retry_after = ""

    def subscription(self, device: str) -> dict[str, str]:
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        endpoint = f"https://{self.host}/{device}"
        return {"endpoint": endpoint, "p256dh": _encode(point), "auth": _encode(self.auth)}


class _Handler(PostHandler):
    server: PushService

    def receive(self, body: bytes) -> None:
        service, device = self.server, self.path[1:]
        text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.auth)
        service.received.append({"device": device, "headers": self.headers, **json.loads(text)})
        time.sleep(service.delay_seconds)
        self.send_response(service.statuses.get(device, 201))
        self.send_header("Location", "/elsewhere")
        if service.retry_after:
            self.send_header("Retry-After", service.retry_after)
        self.send_header("Content-Length", "0")
        self.end_headers()


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")
