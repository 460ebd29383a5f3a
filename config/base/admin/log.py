"""Writes and reads the log. Nothing changes or removes a row of it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from config.base.admin.models import LogRow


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


def readable_rows(request: HttpRequest) -> QuerySet[LogRow]:
    """Staff read about the kinds of thing whose pages they may open."""
    if is_administrator(request):
        return LogRow.objects.all()
    kinds = [model._meta.label_lower for model in apps.get_models()]
    return LogRow.objects.filter(
        kind__in=[kind for kind in kinds if request.user.has_perm(kind.replace(".", ".view_"))]
    )


def is_administrator(request: HttpRequest) -> bool:
    return request.user.is_superuser
