"""The mail server and the sender. docs/hosts/settings.md says how mail is delivered."""

from email import policy
from email.errors import InvalidHeaderDefect
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.settings import environment
from config.settings.site import DEBUG
from config.settings.web import YUKON_URL

SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
CONSOLE_URL = "consolemail://"


def _is_one_mailbox(sender: str) -> bool:
    try:
        # A bare name will do, since a local mail server adds its own domain.
        header = policy.default.header_factory("From", sender if "@" in sender else f"{sender}@a")
    except (ValueError, IndexError, AttributeError):
        return False
    broken = any(isinstance(defect, InvalidHeaderDefect) for defect in header.defects)
    return not broken and [group.display_name for group in header.groups] == [None]


def _mail_domain(host: str) -> str:
    """A host as SMTP writes it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    return f"[IPv6:{address}]" if address.version == 6 else f"[{address}]"


MAIL_DOMAIN = _mail_domain(urlsplit(YUKON_URL).hostname or "localhost")

_sender = environment.text("YUKON_FROM_EMAIL")
if _sender and not _is_one_mailbox(_sender):
    raise ImproperlyConfigured(
        "YUKON_FROM_EMAIL must be one address, with double quotes round a name that has a comma, "
        f'as in "Yukon, at home" <yukon@example.org>, not {_sender!r}.'
    )
# Without a sender, mail goes out under the site's name.
SENDER_IS_SET = bool(_sender)
DEFAULT_FROM_EMAIL = _sender or f"no-reply@{MAIL_DOMAIN}"

_example = f"{CONSOLE_URL} or smtp+tls://user:password@host:587"
_is_console = environment.text("EMAIL_URL") == CONSOLE_URL
_url = "" if _is_console else environment.server_url("EMAIL_URL", tuple(SMTP_PORTS), _example)
YUKON_SENDS_MAIL = bool(_url)
# Only when asked for, since whoever reads a reset link in the log can take the account.
YUKON_PRINTS_MAIL = _is_console or (DEBUG and not _url)
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
if _url:
    # Otherwise a link would point wherever the request's Host header said.
    if not YUKON_URL:
        raise ImproperlyConfigured("EMAIL_URL needs YUKON_URL, the address for links in mail.")
    # The scheme alone chooses the encryption. django-environ would let a query overrule it.
    _server = Env.email_url_config(_url.partition("?")[0])  # type: ignore[no-untyped-call]
    EMAIL_BACKEND = "accounts.smtp.Backend"
    EMAIL_HOST = _server["EMAIL_HOST"]
    EMAIL_PORT = _server["EMAIL_PORT"] or SMTP_PORTS[urlsplit(_url).scheme]
    EMAIL_HOST_USER = _server["EMAIL_HOST_USER"] or ""
    EMAIL_HOST_PASSWORD = _server["EMAIL_HOST_PASSWORD"] or ""
    EMAIL_USE_TLS = _server.get("EMAIL_USE_TLS", False)
    EMAIL_USE_SSL = _server.get("EMAIL_USE_SSL", False)
    # Some servers hold their greeting back for 6 s, to catch senders of spam.
    EMAIL_TIMEOUT = 10
