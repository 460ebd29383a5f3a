from celery import shared_task

from daily.boards import ensure_coming_boards
from daily.fair_boards import replace_with_fair_deals


@shared_task
def make_boards() -> None:
    ensure_coming_boards()
    replace_with_fair_deals()
