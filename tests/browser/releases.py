"""Stands in front of a site, and can show its files as those of another release."""

import re
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HASHED_NAME = re.compile(rb"(-[\w-]{8})\.(js|css|svg)\b")
CACHE_NAME = re.compile(rb'"[0-9a-f]{16}"')
PASSED_ON = ("Content-Type", "Content-Security-Policy", "Cache-Control", "Set-Cookie", "Location")


class Releases(ThreadingHTTPServer):
    """`release` is "this" or "next". As after an upgrade, the other's files are gone."""

    request_queue_size = 128

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.release, self.missing = site, "this", None
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser hangs up whenever it leaves a page."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        release, missing, path = self.server.release, self.server.missing, self.path
        is_gone = "/assets/" in path and (release == "next") != (".next." in path)
        if is_gone or path.startswith("/api/v1/live") or (missing and missing in path):
            return self._reply(404, [], b"")
        status, headers, body = self._ask_site(path.replace(".next.", "."))
        if release == "next" and not path.startswith("/api/"):
            body = HASHED_NAME.sub(rb"\1.next.\2", body)
            body = CACHE_NAME.sub(b'"next"', body) if path.startswith("/sw.js") else body
        return self._reply(status, headers, body)

    do_POST = do_GET  # noqa: N815

    def _ask_site(self, path):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        unwanted = ("accept-encoding", "if-none-match", "if-modified-since")
        headers = {
            name: text for name, text in self.headers.items() if name.lower() not in unwanted
        }
        connection = HTTPConnection("127.0.0.1", self.server.site.port)
        connection.request(self.command, path, body, headers)
        with connection.getresponse() as reply:
            kept = [header for header in reply.getheaders() if header[0].title() in PASSED_ON]
            answer = reply.status, kept, reply.read()
        connection.close()
        return answer

    def _reply(self, status, headers, body):
        self.send_response(status)
        for header in [*headers, ("Content-Length", str(len(body)))]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
