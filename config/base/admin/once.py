"""Makes a form act once, however often it is sent.

Each form carries a ticket: a random key, and a digest of what the form was about when it was
shown. A program that sends no ticket has been shown nothing, so each of its requests acts.
"""

import re
import secrets
from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from config.base.admin.models import SentForm
from config.base.rows import AdvisoryLock

# Forms take turns, so what one has checked is not changed by another before it acts.
FORMS = AdvisoryLock(int.from_bytes(b"forms"))

REPEATED = "Done. The form was sent more than once, and acted only the first time."
UNFINISHED = "This form was sent already, and has not finished. The Log will say what it did."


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
    request: HttpRequest, back: str, view: Callable[[], HttpResponse], *, atomic: bool = True
) -> HttpResponse:
    """Call the view, unless this form's key is stored already.

    The key is stored in the act's transaction. Without `atomic` it is committed just before.
    """
    if atomic:
        with transaction.atomic():
            FORMS.take_alone()
            return once(request, back, view, atomic=False)
    sent = re.match("[0-9a-f]{32}", request.POST.get("ticket", ""))
    form, is_new = SentForm.objects.get_or_create(key=sent[0] if sent else secrets.token_hex(16))
    if not is_new:
        if form.next_url:
            messages.success(request, REPEATED)
        else:
            messages.warning(request, UNFINISHED)
        return HttpResponseRedirect(form.next_url or back)
    response = view()
    if isinstance(response, Done):
        form.next_url = response.url
        form.save()
    else:
        form.delete()
    return response
