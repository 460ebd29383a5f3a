"""The mail queue. A request stores a message, and a worker sends it and retries."""

import logging
from collections.abc import Mapping
from datetime import timedelta
from email.utils import format_datetime, formataddr
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

from allauth.account.models import EmailAddress
from celery import shared_task
from celery.exceptions import SoftTimeLimitExceeded
from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from accounts.models import Mail
from accounts.players import lock_players
from accounts.smtp import UnansweredError
from config.base.errors import ApiError
from config.base.jobs import enqueue
from config.base.logs import hiding
from config.base.site_name import site_name

logger = logging.getLogger(__name__)

TRY_FOR = timedelta(hours=6)
# As long as a verification link works, so the page never shows an expired one as sent.
KEEP_FOR = timedelta(days=3)
# Longer than the task's time limit, so no two workers send one message.
ATTEMPT_LASTS = timedelta(minutes=2)
RETRY_MINUTES = (0.5, 1, 2, 5, 15)
PAUSE_SECONDS = 30

SENDING, PAUSED = "mail:sending", "mail:paused"


def is_on() -> bool:
    return settings.YUKON_SENDS_MAIL or settings.YUKON_PRINTS_MAIL


def check_on() -> None:
    """For a request whose only purpose is mail."""
    if not is_on():
        raise ApiError(
            "no_mail", gettext("This site sends no mail. Ask whoever runs it for help."), 409
        )


def send(
    address: EmailAddress,
    subject: str,
    body: str,
    *,
    topic: str,
    headers: Mapping[str, str] | None = None,
    try_for: timedelta = TRY_FOR,
    once: bool = False,
) -> None:
    """Send plain text, in place of any message on this topic that still waits for this address.

    The caller decides whether the address must be verified. A message that may go only `once`
    is tried again only when it has certainly not arrived. A site without mail stores nothing.
    """
    if not is_on():
        return
    with transaction.atomic():
        lock_players(Q(user=address.user_id))
        # It may have gone, with its account or alone, while the message was written.
        if not EmailAddress.objects.filter(pk=address.pk).exists():
            return
        Mail.objects.filter(address=address, topic=topic).delete()
        mail = Mail.objects.create(
            address=address,
            topic=topic,
            subject=subject,
            body=body,
            headers=dict(headers or {}),
            give_up_at=timezone.now() + try_for,
            once=once,
        )
    if settings.YUKON_SENDS_MAIL:
        transaction.on_commit(_queue_delivery)
    else:
        # Printing to the console is quick, so it needs no worker.
        _attempt(mail)


# EMAIL_TIMEOUT limits each read, so a server that answers byte by byte needs a limit in all.
@shared_task(soft_time_limit=90, time_limit=100)
def deliver_mail() -> None:
    """Try one message, then rejoin the queue. A slow server holds one process at most."""
    # Newest first, so that a link that someone waits for overtakes a batch of reminders.
    mail = _due().select_related("address").order_by("attempts", "-pk").first()
    if mail and not cache.get(PAUSED) and cache.add(SENDING, True, ATTEMPT_LASTS.total_seconds()):
        try:
            _attempt(mail)
        finally:
            cache.delete(SENDING)
        _queue_delivery()


@shared_task
def sweep_mail() -> None:
    """Queue messages that are due again, or were left by a lost task or a killed worker."""
    now = timezone.now()
    if late := _finish(Mail.objects.filter(is_late()), Mail.State.REFUSED):
        logger.error("Gave up on %d messages that the mail server did not take in time.", late)
    Mail.objects.filter(created_at__lte=now - KEEP_FOR).exclude(state=Mail.State.WAITING).delete()
    _queue_delivery()


def is_late() -> Q:
    """Messages that will never be sent, though the sweep has not yet marked them."""
    waiting = Q(state=Mail.State.WAITING)
    return waiting & Q(give_up_at__lte=timezone.now()) if is_on() else waiting


def _waiting() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.WAITING)


def _due() -> QuerySet[Mail]:
    return _waiting().filter(try_at__lte=timezone.now()).exclude(is_late())


def _queue_delivery() -> None:
    if _due().exists() and not cache.get(PAUSED):
        enqueue(deliver_mail)


def _attempt(mail: Mail) -> None:
    row = _waiting().filter(pk=mail.pk)
    # When it is due again if this worker is killed.
    try_at = mail.give_up_at if mail.once else timezone.now() + ATTEMPT_LASTS
    if not row.filter(attempts=mail.attempts).update(attempts=mail.attempts + 1, try_at=try_at):
        return
    # A spam filter's refusal may quote the link that it objects to.
    with hiding(f"{mail.body} {mail.headers}"):
        state = _send_now(mail)
    if state == Mail.State.WAITING:
        wait = timedelta(minutes=RETRY_MINUTES[min(mail.attempts, len(RETRY_MINUTES) - 1)])
        row.update(try_at=timezone.now() + wait)
    else:
        _finish(row, state)


def _send_now(mail: Mail) -> Mail.State:
    try:
        _email_message(mail).send()
    except SMTPRecipientsRefused as error:
        [(code, reply)] = error.recipients.values()
        return _state_after_reply(code, reply, "recipient")
    except SMTPSenderRefused as error:
        part = "sender (see YUKON_FROM_EMAIL, and the login in EMAIL_URL)"
        return _state_after_reply(error.smtp_code, error.smtp_error, part)
    except SMTPDataError as error:
        return _state_after_reply(error.smtp_code, error.smtp_error, "text")
    except UnansweredError as error:
        cache.set(PAUSED, True, PAUSE_SECONDS)
        logger.warning("The mail server did not answer a message's text: %r", error)
        # It has most likely arrived, so it goes once more at most.
        Mail.objects.filter(pk=mail.pk).update(once=True)
        return Mail.State.SENT if mail.once else Mail.State.WAITING
    except (OSError, SoftTimeLimitExceeded) as error:
        # Every other message would fail too, and each might hold the worker as long.
        cache.set(PAUSED, True, PAUSE_SECONDS)
        logger.warning("Cannot use the mail server that EMAIL_URL names: %r", error)
        return Mail.State.WAITING
    except ValueError as error:
        logger.error("A message on %s cannot be written as mail: %r", mail.topic, error)
        return Mail.State.REFUSED
    return Mail.State.SENT


def _email_message(mail: Mail) -> EmailMessage:
    """The same at every attempt, so that a mailbox can tell a copy from a new message."""
    name = salted_hmac("yukon.message-id", f"{mail.pk} {mail.created_at.timestamp()}").hexdigest()
    headers = mail.headers | {
        "Message-ID": f"<{name}@{settings.MAIL_DOMAIN}>",
        "Date": format_datetime(mail.created_at),
    }
    return EmailMessage(mail.subject, mail.body, _sender(), [mail.address.email], headers=headers)


def _sender() -> str:
    if settings.SENDER_IS_SET:
        return settings.DEFAULT_FROM_EMAIL
    return formataddr((site_name(), settings.DEFAULT_FROM_EMAIL))


def _state_after_reply(code: int, reply: bytes | str, part: str) -> Mail.State:
    """In SMTP a 5xx is final, and a 4xx asks for another try."""
    logger.warning("The mail server did not take a message's %s: %d %r", part, code, reply)
    return Mail.State.REFUSED if code >= 500 else Mail.State.WAITING


def _finish(messages: QuerySet[Mail], state: Mail.State) -> int:
    return messages.update(state=state, body="", headers={})
