"""An act is an admin form that changes something, asks why, and writes both to the log.

It acts once, however often it is sent. For that it carries a ticket: a random key, and a digest of
its subjects as they were when it was shown. A script that sends no ticket acts on every request.
"""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.text import normalize_newlines

from config.base.admin.models import LogRow, SentForm
from config.base.errors import ApiError
from config.base.sql import AdvisoryLock

# Runs forms one at a time, so that none changes what another has just checked.
FORMS = AdvisoryLock(int.from_bytes(b"forms"))

REPEATED = "Done. The form was sent more than once, and acted only the first time."
UNFINISHED = "This form was sent already, and has not finished. The Log will say what it did."

M = TypeVar("M", bound=Model)

WHY_LENGTH = 200
CHANGED = "This has changed since you opened the form, so nothing was done."
OWN = "Only an administrator can act on their own results, streak or account."


def log(
    request: HttpRequest,
    subjects: Sequence[Model],
    text: str,
    *,
    is_deletion: bool = False,
    is_own: Callable[[Any], bool] = lambda _: False,
) -> None:
    LogRow.objects.bulk_create(
        LogRow(
            author_id=request.user.pk,
            author_name=request.user.get_username(),
            kind=subject._meta.label_lower,
            subject_id=str(subject.pk),
            subject_name=str(subject),
            text=text,
            is_own=is_own(subject),
            is_deletion=is_deletion,
        )
        for subject in subjects
    )


def history_of(subject: Model) -> QuerySet[LogRow]:
    return LogRow.objects.filter(kind=subject._meta.label_lower, subject_id=str(subject.pk))


def is_administrator(request: HttpRequest) -> bool:
    return request.user.is_superuser


class Done(HttpResponseRedirect):
    """The reply of a form that has acted."""


def new_ticket(shown: object = None) -> str:
    # An HMAC, since the subjects' state may be secret.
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


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def belongs_to(row: Model, user_id: object) -> bool:
    """Whether the row is that user, their player, or a row of that player's."""
    row = getattr(row, "player", row)
    return getattr(row, "user_id", None) == user_id


def _with_plain_newlines(sent: QueryDict) -> QueryDict:
    """A browser counts a line break as one character, and then sends it as two."""
    typed = sent.copy()
    for name, values in sent.lists():
        typed.setlist(name, [normalize_newlines(value) for value in values])
    return typed


class Act(forms.Form, Generic[M]):
    slug: ClassVar[str]
    label: ClassVar[str]
    permission: ClassVar[str]
    explanation: ClassVar[str]
    is_dangerous: ClassVar[bool] = False
    needs_reason: ClassVar[bool] = False
    # A slow act opens its own short transactions, since on SQLite one locks the whole file.
    is_slow: ClassVar[bool] = False
    # In bulk, `perform` commits each subject by itself.
    commits_each: ClassVar[bool] = False

    why = forms.CharField(max_length=WHY_LENGTH)

    def __init__(self, request: HttpRequest, subjects: Sequence[M], *, is_sent: bool) -> None:
        data, files = (
            (_with_plain_newlines(request.POST), request.FILES) if is_sent else (None, None)
        )
        super().__init__(data, files, initial=request.GET.dict(), label_suffix="")
        self.request = request
        self.subjects = subjects
        self.next_url = ""
        self.note = ""
        self.status = 200
        self.fields["why"].required = self.needs_reason
        self.fields["why"].label = "Why" if self.needs_reason else "Why (optional)"
        self.fields["why"].help_text = "Goes in the log, with your name."
        self.prepare()
        self.fields["why"] = self.fields.pop("why")
        self.ticket = new_ticket(self.shown())

    @classmethod
    def applies(cls, subject: M) -> bool:
        """Whether to offer it. `perform` must still refuse what players can change meanwhile."""
        return True

    @classmethod
    def is_own(cls, request: HttpRequest, subject: M) -> bool:
        return belongs_to(subject, request.user.pk)

    @classmethod
    def is_barred(cls, request: HttpRequest, subject: M) -> bool:
        return not is_administrator(request) and cls.is_own(request, subject)

    @property
    def subject(self) -> M:
        return self.subjects[0]

    def prepare(self) -> None:
        """Override to adjust the fields, `initial` and `note` to the subjects."""

    def state_of(self, subject: M) -> object:
        """What must not change while the form is open. Leave out what changes by itself."""
        return [field.value_from_object(subject) for field in subject._meta.fields]

    def shown(self) -> object:
        return [(subject.pk, str(subject), self.state_of(subject)) for subject in self.subjects]

    def why_not(self, subject: M) -> str:
        """The error message for a subject that the act does not apply to."""
        return f"“{self.label}” does not apply to {subject} as things stand."

    def perform(self) -> str:
        """Do it, log it, and say what was done; or raise ApiError."""
        raise NotImplementedError

    def log(self, subjects: Sequence[Model], text: str, *, is_deletion: bool = False) -> None:
        why = self.cleaned_data["why"]
        text = f"{text} Why: {why}" if why else text
        log(self.request, subjects, text, is_deletion=is_deletion, is_own=self.touches_author)

    def touches_author(self, row: Model) -> bool:
        """Whether the log marks this row as the author's own."""
        return belongs_to(row, self.request.user.pk)

    def attempt(self) -> str | None:
        """What was done, or None with the reason among the form's errors."""
        if not self.is_bound:
            return None
        try:
            self._check_subjects()
            if not self.is_valid():
                return None
            if not transaction.get_connection().in_atomic_block:
                return self.perform()
            # A savepoint, so that an ApiError rolls back what `perform` has done.
            with transaction.atomic():
                return self.perform()
        except ApiError as error:
            self.add_error(None, error.detail)
        except ObjectDoesNotExist:
            # As when a player deletes their account while the act waits for their lock.
            self.add_error(None, CHANGED)
        return None

    def _check_subjects(self) -> None:
        if any(self.is_barred(self.request, subject) for subject in self.subjects):
            raise ApiError("own", OWN)
        if is_stale(self.request, self.ticket):
            last = history_of(self.subject).first() if len(self.subjects) == 1 else None
            latest = f" The last act on it was by {last}" if last else ""
            raise ApiError("changed", CHANGED + latest)
        for subject in self.subjects:
            if not self.applies(subject):
                raise ApiError("does_not_apply", self.why_not(subject))
