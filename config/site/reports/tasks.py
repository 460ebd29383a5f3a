"""Deletes reports some time after they are closed."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from config.site.reports.models import Report

CLOSED_KEPT_FOR = timedelta(days=90)


@shared_task
def prune_reports() -> None:
    Report.objects.filter(closed_at__lt=timezone.now() - CLOSED_KEPT_FOR).delete()
