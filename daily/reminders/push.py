"""Sends Web Push messages, and only to push services."""

import base64
import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from requests.adapters import HTTPAdapter

from config.base import outbound
from daily.reminders.models import Device

logger = logging.getLogger(__name__)

KNOWN_HOSTS = (
    "fcm.googleapis.com",
    "jmt*.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
TIMEOUT_SECONDS = 2
AT_ONCE = 25
GONE = (404, 410)
# Endings that no public host name has.
PRIVATE_ENDINGS = re.compile(
    r"\.(arpa|corp|example|home|internal|invalid|lan|local|localdomain|localhost|test)$"
)


@dataclass(frozen=True, eq=False)
class Push:
    device: Device
    content: dict[str, str]
    seconds_to_live: int


@dataclass(frozen=True)
class Reply:
    is_gone: bool = False
    # Seconds. Only where the push has certainly not arrived, or it could arrive twice.
    retry_after: int | None = None


def is_allowed(endpoint: str) -> bool:
    return outbound.is_on(endpoint, (*KNOWN_HOSTS, *settings.YUKON_PUSH_HOSTS))


def are_keys(p256dh: str, auth: str) -> bool:
    """Whether a message can be encrypted for them."""
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(p256dh))
        return (len(_decode(p256dh)), len(_decode(auth))) == (65, 16)
    except ValueError:
        return False


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def send_all(pushes: list[Push]) -> dict[Push, Reply]:
    with ThreadPoolExecutor(AT_ONCE) as threads:
        return dict(zip(pushes, threads.map(_send, pushes), strict=True))


def _send(push: Push) -> Reply:
    # Imported here, since it loads aiohttp, which would slow the start of every process.
    from py_vapid import Vapid
    from pywebpush import webpush

    device = push.device
    # The host may have been taken off the list since.
    if not is_allowed(device.endpoint):
        return Reply()
    try:
        webpush(
            {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}},
            json.dumps(push.content, ensure_ascii=False),
            vapid_private_key=Vapid(_private_key()),  # type: ignore[no-untyped-call]
            vapid_claims={"sub": _contact()},
            ttl=push.seconds_to_live,
            # Only high urgency wakes an idle phone, and a reminder expires within minutes.
            headers={"Urgency": "high"},
            timeout=TIMEOUT_SECONDS,
            requests_session=_session(),
        )
    except Exception as error:  # Whatever is wrong with one device, the others are still sent.
        response: requests.Response | None = getattr(error, "response", None)
        status = None if response is None else response.status_code
        if status in GONE:
            return Reply(is_gone=True)
        # Not the error's own text, which holds the device's address.
        cause = status or type(error).__name__
        logger.warning("%s took no push: %s", urlsplit(device.endpoint).hostname, cause)
        if response is not None and status in outbound.BUSY:
            return Reply(
                retry_after=outbound.seconds_to_wait(response.headers.get("Retry-After", ""))
            )
    return Reply()


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, which every replica has already."""
    digest = salted_hmac("yukon.web-push", "", algorithm="sha256").digest()
    # 248 bits, and so always below the curve's order.
    return ec.derive_private_key(int.from_bytes(digest[:31]), ec.SECP256R1())


def _contact() -> str:
    """Whom a push service would complain to. Apple's refuses any host that is not public."""
    host = settings.MAIL_DOMAIN
    is_public = "." in host and not host.startswith("[") and not PRIVATE_ENDINGS.search(host)
    return f"https://{host}" if is_public else "mailto:no-reply@example.com"


@cache
def _session() -> requests.Session:
    session = requests.Session()
    session.max_redirects = 0
    session.mount("https://", HTTPAdapter(pool_maxsize=AT_ONCE))
    return session


def _decode(text: str) -> bytes:
    return base64.b64decode(text.rstrip("=") + "=" * (-len(text.rstrip("=")) % 4), b"-_", True)
