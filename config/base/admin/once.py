"""Makes a form act once, however often it is sent.

Each form carries a ticket: a random key, and a digest of what the form was about when it was
shown. A program that sends no ticket has been shown nothing, so each of its requests acts.
"""

import re
import secrets
import time
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.base.admin.models import SentForm

WAIT_SECONDS = 10
POLL_SECONDS = 0.05
# Work that has taken this long died with its process, and must not hold up other forms.
ABANDONED_AFTER = timedelta(minutes=2)

REPEATED = "Done. The form was sent more than once, and acted only the first time."
UNFINISHED = "This form was sent already, and has not finished. The Log says what it has done."
BUSY = "Another change is being made here, so nothing was done. Try again in a moment."


class Done(HttpResponseRedirect):
    """The reply of a form that has acted."""


def new_ticket(shown: object = None) -> str:
    # Keyed, since what a form is about may be secret.
    digest = salted_hmac("admin form", repr(shown), algorithm="sha256").hexdigest()
    return f"{secrets.token_hex(16)}.{digest}"


def is_stale(request: HttpRequest, fresh_ticket: str) -> bool:
    sent = request.POST.get("ticket")
    return sent is not None and sent.partition(".")[2] != fresh_ticket.partition(".")[2]


def once(
    request: HttpRequest, model: str, back: str, view: Callable[[], HttpResponse]
) -> HttpResponse:
    """Call the view, unless this form has acted already.

    Forms about one model take turns, so what the view reads is not changed by other staff before
    it acts. The turn is a row, not a lock, since some acts commit more than once.
    """
    sent = re.match("[0-9a-f]{32}", request.POST.get("ticket", ""))
    key = sent[0] if sent else secrets.token_hex(16)
    this_form = SentForm.objects.filter(key=key)
    deadline = time.monotonic() + WAIT_SECONDS
    while not _take_turn(key, model):
        earlier = this_form.first()
        if earlier and earlier.next_url:
            messages.success(request, REPEATED)
            return HttpResponseRedirect(earlier.next_url)
        if time.monotonic() > deadline:
            messages.error(request, UNFINISHED if earlier else BUSY)
            return HttpResponseRedirect(back)
        time.sleep(POLL_SECONDS)
    response = None
    try:
        response = view()
    finally:
        if isinstance(response, Done):
            this_form.update(working_on=None, next_url=response.url)
        else:
            this_form.delete()
    return response


def _take_turn(key: str, model: str) -> bool:
    abandoned = SentForm.objects.filter(working_on=model, at__lt=timezone.now() - ABANDONED_AFTER)
    try:
        with transaction.atomic():
            abandoned.update(working_on=None)
            SentForm.objects.create(key=key, working_on=model)
    except IntegrityError:
        return False
    return True
