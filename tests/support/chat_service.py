"""A stand-in for Slack's incoming webhooks and Discord's Execute Webhook, after their docs."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tests.support.https_server import HttpsServer, PostHandler

TOKEN = "x7Kq2mVd9RtL4wZp8NcB3hYs"
SLACK_PATH = f"/services/T0000/B0000/{TOKEN}"
DISCORD_PATH = f"/api/webhooks/1234567890/{TOKEN}"
HANG_UP = 0
SLACK_ERRORS = {
    400: "invalid_payload",
    403: "action_prohibited",
    404: "channel_not_found",
    410: "channel_is_archived",
    429: "rate_limited",
    500: "rollup_error",
}
DISCORD_ERRORS = {
    400: {"code": 50035, "message": "Invalid Form Body"},
    401: {"code": 50027, "message": "Invalid Webhook Token"},
    404: {"code": 10015, "message": "Unknown Webhook"},
    429: {"message": "You are being rate limited.", "retry_after": 89.5, "global": False},
}


class ChatService(HttpsServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, _Handler)
        self.slack = f"https://{self.host}{SLACK_PATH}"
        self.discord = f"https://{self.host}{DISCORD_PATH}"
        self.request_count = 0
        self.posted: list[dict[str, Any]] = []
        self.failure: int | None = None
        """The status of every reply, or HANG_UP to post the message and give none."""


class _Handler(PostHandler):
    server: ChatService

    def receive(self, body: bytes) -> None:
        self.server.request_count += 1
        message = json.loads(body)
        address = urlsplit(self.path)
        status = self.server.failure or self._status_for(address.path, message)
        if status == 200:
            self.server.posted.append(message)
        if self.server.failure == HANG_UP:
            self.close_connection = True
        elif address.path != DISCORD_PATH:
            self._reply(status, SLACK_ERRORS.get(status, "ok"))
        elif status == 200 and address.query != "wait=true":
            self._reply(204, "")
        else:
            self._reply(status, json.dumps(DISCORD_ERRORS.get(status, message)))

    def _status_for(self, path: str, message: dict[str, Any]) -> int:
        if self.headers["Content-Type"] != "application/json":
            return 400
        if path == DISCORD_PATH:
            if not self.headers["User-Agent"].startswith("DiscordBot ("):
                return 403
            return 200 if 0 < len(message.get("content", "")) <= 2000 else 400
        if path == SLACK_PATH:
            return 200 if message.get("text") else 400
        return 404

    def _reply(self, status: int, body: str) -> None:
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "90")
        if 300 <= status < 400:
            self.send_header("Location", SLACK_PATH)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body.encode())
