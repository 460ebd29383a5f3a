"""An SMTP backend. Django's sends the machine's name in EHLO, and has only one timeout."""

import smtplib
import ssl
from collections.abc import Sequence
from contextlib import closing, suppress
from email import message_from_bytes, policy

from celery.exceptions import SoftTimeLimitExceeded
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

# Servers scan a message before they answer it.
TEXT_TIMEOUT_SECONDS = 60
# The most that SMTP allows. Some mail programs cannot read a List-Unsubscribe that is folded.
LINE_LENGTH = 998


class UnansweredError(OSError):
    """The server was sent the text and did not answer, so it may deliver the message."""


class Backend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            _send(message)
        return len(email_messages)


def _send(message: EmailMessage) -> None:
    """Every message has exactly one recipient."""
    written = message.message()
    written.policy = written.policy.clone(max_line_length=LINE_LENGTH)
    text = written.as_bytes(linesep="\r\n")
    headers = message_from_bytes(text, policy=policy.default)
    sender, recipient = (headers[name].addresses[0].addr_spec for name in ("From", "To"))
    with closing(_connect()) as server:
        if settings.EMAIL_USE_TLS:
            server.starttls(context=ssl.create_default_context())
        if settings.EMAIL_HOST_USER and settings.EMAIL_HOST_PASSWORD:
            server.login(settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD)
        server.ehlo_or_helo_if_needed()
        code, reply = server.mail(sender)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, reply, sender)
        code, reply = server.rcpt(recipient)
        if code not in (250, 251):
            raise smtplib.SMTPRecipientsRefused({recipient: (code, reply)})
        _send_text(server, text)
        # The server has accepted the message, even if QUIT fails.
        with suppress(OSError, SoftTimeLimitExceeded):
            server.quit()


def _connect() -> smtplib.SMTP:
    host, port, name = settings.EMAIL_HOST, settings.EMAIL_PORT, settings.MAIL_DOMAIN
    if settings.EMAIL_USE_SSL:
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(host, port, name, timeout=settings.EMAIL_TIMEOUT, context=context)
    return smtplib.SMTP(host, port, name, timeout=settings.EMAIL_TIMEOUT)


def _send_text(server: smtplib.SMTP, text: bytes) -> None:
    assert server.sock
    server.sock.settimeout(TEXT_TIMEOUT_SECONDS)
    try:
        code, reply = server.data(text)
    except (smtplib.SMTPServerDisconnected, SoftTimeLimitExceeded) as error:
        raise UnansweredError(error) from error
    if code != 250:
        raise smtplib.SMTPDataError(code, reply)
    server.sock.settimeout(settings.EMAIL_TIMEOUT)
