from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from accounts import lockout, mail
from accounts.login import passkeys


@shared_task
def sweep_mail() -> None:
    mail.sweep()


@shared_task
def prune_logins() -> None:
    SessionStore.clear_expired()
    passkeys.drop()
    lockout.prune()
