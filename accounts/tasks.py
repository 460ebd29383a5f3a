from celery import shared_task

from accounts import mail


# EMAIL_TIMEOUT bounds each read, which a server that answers drop by drop would get round.
@shared_task(soft_time_limit=90, time_limit=100)
def deliver_mail() -> None:
    mail.deliver_next()


@shared_task
def sweep_mail() -> None:
    mail.sweep()
