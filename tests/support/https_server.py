"""The base of the stand-ins for other sites' services."""

import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

import trustme


class PostHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self) -> None:
        self.receive(self.rfile.read(int(self.headers["Content-Length"])))

    def receive(self, body: bytes) -> None:
        raise NotImplementedError

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class HttpsServer(ThreadingHTTPServer):
    """On a free loopback port. To trust it, set REQUESTS_CA_BUNDLE to its `authority` file."""

    request_queue_size = 128

    def __init__(self, folder: Path, handler: type[PostHandler]) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.authority = folder / f"authority-{self.server_port}.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(str(self.authority))
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.socket = context.wrap_socket(self.socket, server_side=True)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
