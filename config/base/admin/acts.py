"""An act is the only way that staff change anything: a form that says what will happen, asks
why, and writes both to the admin's log."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from django import forms
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest

from config.base.errors import Refusal

M = TypeVar("M", bound=Model)

WHY_LENGTH = 200


def log(request: HttpRequest, subjects: Sequence[Model], text: str, flag: int = CHANGE) -> None:
    assert request.user.pk is not None
    entries = [
        LogEntry(
            user_id=request.user.pk,
            content_type=ContentType.objects.get_for_model(subject),
            object_id=str(subject.pk),
            object_repr=str(subject),
            action_flag=flag,
            change_message=text,
        )
        for subject in subjects
    ]
    LogEntry.objects.bulk_create(entries)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class Act(forms.Form, Generic[M]):
    slug: ClassVar[str]
    label: ClassVar[str]
    permission: ClassVar[str]
    explanation: ClassVar[str]
    is_dangerous: ClassVar[bool] = False
    needs_reason: ClassVar[bool] = False
    # For an act that solves, or that commits its subjects one by one.
    has_own_transactions: ClassVar[bool] = False

    why = forms.CharField(max_length=WHY_LENGTH)

    def __init__(self, request: HttpRequest, subjects: Sequence[M], *, is_sent: bool) -> None:
        data, files = (request.POST, request.FILES) if is_sent else (None, None)
        super().__init__(data, files, initial=request.GET.dict(), label_suffix="")
        self.request = request
        self.subjects = subjects
        self.next_url = ""
        self.status = 200
        why = self.fields["why"] = self.fields.pop("why")
        why.required = self.needs_reason
        why.label = "Why" if self.needs_reason else "Why (optional)"
        why.help_text = "Goes in the log, with your name."
        self.prepare()

    @classmethod
    def applies(cls, subject: M) -> bool:
        """Whether to offer it. A stale page can still ask, so `perform` must refuse for itself."""
        return True

    @property
    def subject(self) -> M:
        return self.subjects[0]

    def prepare(self) -> None:
        """Fit the fields to the subjects."""

    def perform(self) -> str:
        """Do it, log it, and say what was done; or raise Refusal."""
        raise NotImplementedError

    def log(self, subjects: Sequence[Model], text: str, flag: int = CHANGE) -> None:
        why = self.cleaned_data["why"]
        log(self.request, subjects, f"{text} Why: {why}" if why else text, flag)

    def attempt(self) -> str | None:
        """What was done, or None with the reason among the form's errors."""
        if not self.is_valid():
            return None
        try:
            if self.has_own_transactions:
                return self.perform()
            with transaction.atomic():
                return self.perform()
        except Refusal as refusal:
            self.add_error(None, refusal.detail)
            return None
