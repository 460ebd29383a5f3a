from celery import shared_task

from daily.boards import ensure_coming_boards


@shared_task
def make_boards() -> None:
    ensure_coming_boards()
