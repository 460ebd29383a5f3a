"""A stand-in for a push service, and for the browsers behind it, on a free loopback port."""

import base64
import json
import os
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

import http_ece
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


class PushService:
    """Speaks TLS. A sender trusts it through REQUESTS_CA_BUNDLE, set to its `authority` file."""

    def __init__(self, folder: Path, delay_seconds: float = 0) -> None:
        self.delay_seconds = delay_seconds
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.received: list[dict[str, Any]] = []
        self.statuses: dict[str, int] = {}
        self.retry_after = ""
        self.authority = folder / "push-authority.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(str(self.authority))
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.server = _Server(("127.0.0.1", 0), _Handler)
        self.server.service = self
        self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.server.shutdown()
        self.server.server_close()

    def subscription(self, device: str) -> dict[str, str]:
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        endpoint = f"https://{self.host}/{device}"
        return {"endpoint": endpoint, "p256dh": _encode(point), "auth": _encode(self.auth)}


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    service: PushService


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: _Server

    def do_POST(self) -> None:
        service, device = self.server.service, self.path[1:]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.auth)
        service.received.append({"device": device, "headers": self.headers, **json.loads(text)})
        time.sleep(service.delay_seconds)
        self.send_response(service.statuses.get(device, 201))
        self.send_header("Location", "/elsewhere")
        if service.retry_after:
            self.send_header("Retry-After", service.retry_after)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")
