from celery import shared_task

from config.base.jobs.queueing import enqueue, work_in_turns
from daily.archive import make_next_past_board
from daily.boards import ensure_coming_boards, ensure_todays_boards
from daily.fair_boards import replace_with_fair_deals


@shared_task
def make_boards() -> None:
    ensure_coming_boards()
    for board in ensure_todays_boards():
        enqueue("games.tasks.prepare_odds", board.deal_id)
    replace_with_fair_deals()


@shared_task
def make_past_boards() -> None:
    work_in_turns("daily.tasks.make_past_boards", make_next_past_board)
