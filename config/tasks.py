from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from accounts import lockout
from accounts.ways_in import unfinished
from config.site.reports import filing


@shared_task
def prune_logins() -> None:
    SessionStore.clear_expired()
    unfinished.drop()
    lockout.prune()


@shared_task
def prune_reports() -> None:
    filing.prune()
