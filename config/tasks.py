from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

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


@shared_task
def analyse_database() -> None:
    """Without statistics SQLite picks its indexes by guessing. PostgreSQL gathers its own."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            # It holds the write lock, so it reads only so many rows of each index.
            cursor.execute("PRAGMA analysis_limit = 10000")
            cursor.execute("ANALYZE")
