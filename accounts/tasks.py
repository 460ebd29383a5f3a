from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from accounts.lockout import prune_failures
from accounts.login.passkey_signup import discard_signups


@shared_task
def prune_logins() -> None:
    SessionStore.clear_expired()
    discard_signups()
    prune_failures()
