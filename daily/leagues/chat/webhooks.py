"""Sends a message to a webhook. Its address is a secret, so no log or error may quote it."""

import logging
import re
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from urllib.parse import urlsplit

import requests
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac
from urllib3.exceptions import ConnectTimeoutError, MaxRetryError

from config.base import logs, outbound
from config.base.release import RELEASE
from daily.leagues.models import Chat

logger = logging.getLogger(__name__)

Service = Chat.Service
SLACK_HOSTS = ("hooks.slack.com", "hooks.slack-gov.com")
DISCORD_HOSTS = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
SLACK_PATH = re.compile(r"/services/\w+/\w+/\w+")
DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+")
TIMEOUT_SECONDS = 4
UNREACHABLE_SECONDS = 600
# A revoked token, a deleted webhook or an archived channel.
GONE = (401, 403, 404, 410)
DISCORD_LENGTH = 2000
DISCORD_NO_EMBEDS = 1 << 2


class Outcome(Enum):
    SENT = auto()
    GONE = auto()
    BUSY = auto()
    UNREACHABLE = auto()
    FAILED = auto()
    """It may have arrived, so it is not sent again."""


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    retry_after: int = 0
    """Seconds. Only where the message has certainly not arrived."""


def service_of(address: str) -> Service | None:
    """None if the site may not post there. The operator's hosts are told apart by their paths."""
    if not outbound.is_on(address, (*SLACK_HOSTS, *DISCORD_HOSTS, *settings.YUKON_CHAT_HOSTS)):
        return None
    path = urlsplit(address).path
    if outbound.is_on(address, SLACK_HOSTS):
        return Service.SLACK if SLACK_PATH.fullmatch(path) else None
    if DISCORD_PATH.fullmatch(path):
        return Service.DISCORD
    return None if outbound.is_on(address, DISCORD_HOSTS) else Service.SLACK


def as_text(service: str, name: str) -> str:
    """A name, changed so that the chat shows it as it is and makes no mention or link of it."""
    if service == Service.DISCORD:
        name = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", name)
    # Both services look for addresses and emoji codes even in plain text.
    return re.sub(r"[@#:.\]](?=\S)", "\\g<0>\N{ZERO WIDTH SPACE}", name)


def send(address: str, text: str) -> Reply:
    """The names in `text` have been through `as_text`."""
    # The host may have been taken off the list since.
    service = service_of(address)
    if service is None:
        return Reply(Outcome.GONE)
    with logs.hiding(address):
        reply, cause = _post(address, service, text)
    if reply.outcome != Outcome.SENT:
        logger.warning("%s took no chat post: %s", urlsplit(address).hostname, cause)
    return reply


def _post(address: str, service: Service, text: str) -> tuple[Reply, object]:
    is_discord = service == Service.DISCORD
    try:
        with requests.post(
            address,
            # Without `wait`, Discord reports no failure to save the message.
            params={"wait": "true"} if is_discord else None,
            # Discord may block a caller that does not name itself in this form.
            headers={"User-Agent": f"DiscordBot (Yukon, {RELEASE})"} if is_discord else None,
            json=_body(service, text),
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
            stream=True,
        ) as response:
            return _reply_to(response), response.status_code
    except Exception as error:  # Any error's own text may hold the address.
        reason = next((one.reason for one in error.args if isinstance(one, MaxRetryError)), None)
        # A refused connection and an unknown host are of this class too.
        if isinstance(reason, ConnectTimeoutError):
            return Reply(Outcome.UNREACHABLE, UNREACHABLE_SECONDS), type(reason).__name__
        return Reply(Outcome.FAILED), type(error).__name__


def _reply_to(response: requests.Response) -> Reply:
    status = response.status_code
    if status in outbound.BUSY:
        wait = outbound.seconds_to_wait(response.headers.get("Retry-After", ""))
        return Reply(Outcome.BUSY, wait)
    if status in GONE or 300 <= status < 400:
        return Reply(Outcome.GONE)
    return Reply(Outcome.SENT if status < 300 else Outcome.FAILED)


def _body(service: Service, text: str) -> dict[str, Any]:
    if service == Service.DISCORD:
        content = text[:DISCORD_LENGTH]
        return {"content": content, "allowed_mentions": {"parse": []}, "flags": DISCORD_NO_EMBEDS}
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return {"text": escaped, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def seal(address: str) -> str:
    """Encrypted with the site's secret key, which no backup holds."""
    return _cipher().encrypt(address.encode()).decode()


def unseal(sealed: str) -> str:
    """Empty if the secret key has changed."""
    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken:
        return ""


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("yukon.chat", "", algorithm="sha256").digest()))
