"""An act is the only way that staff change anything: a form that says what will happen, asks
why, and writes both to the log."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from django import forms
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils.text import normalize_newlines

from config.base.admin.log import history_of, is_administrator, log
from config.base.admin.once import is_stale, new_ticket
from config.base.errors import Refusal

M = TypeVar("M", bound=Model)

WHY_LENGTH = 200
CHANGED = "This has changed since you opened the form, so nothing was done."
OWN = "Only an administrator can act on their own results, streak or account."


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def belongs_to(row: Model, user_id: object) -> bool:
    """Whether the row is that user, their player, or a row of that player's."""
    row = getattr(row, "player", row)
    return getattr(row, "user_id", None) == user_id


def _as_typed(sent: QueryDict) -> QueryDict:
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
        data, files = (_as_typed(request.POST), request.FILES) if is_sent else (None, None)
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
        """Fit the fields and the note to the subjects."""

    def state_of(self, subject: M) -> object:
        """What must not change while the form is open. Leave out what changes by itself."""
        return [field.value_from_object(subject) for field in subject._meta.fields]

    def shown(self) -> object:
        return [(subject.pk, str(subject), self.state_of(subject)) for subject in self.subjects]

    def why_not(self, subject: M) -> str:
        """For a subject that it does not apply to."""
        return f"“{self.label}” does not apply to {subject} as things stand."

    def perform(self) -> str:
        """Do it, log it, and say what was done; or raise Refusal."""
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
            # A savepoint, so that a refusal takes back whatever came before it.
            with transaction.atomic():
                return self.perform()
        except Refusal as refusal:
            self.add_error(None, refusal.detail)
        except ObjectDoesNotExist:
            # As when a player deletes their account while the act waits for their lock.
            self.add_error(None, CHANGED)
        return None

    def _check_subjects(self) -> None:
        if any(self.is_barred(self.request, subject) for subject in self.subjects):
            raise Refusal("own", OWN)
        if is_stale(self.request, self.ticket):
            last = history_of(self.subject).first() if len(self.subjects) == 1 else None
            latest = f" The last act on it was by {last}" if last else ""
            raise Refusal("changed", CHANGED + latest)
        for subject in self.subjects:
            if not self.applies(subject):
                raise Refusal("does_not_apply", self.why_not(subject))
