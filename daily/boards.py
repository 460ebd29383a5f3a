"""Makes sure that each day has its boards, and finds them."""

from datetime import date

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from config.base.errors import not_found
from config.base.prepared import Prepared
from daily import days
from daily.locks import SCHEDULE
from daily.models import Board
from games.deals.making import find_winnable, request_hints
from games.models import Deal, Grade
from games.rules import VARIANTS

DAYS_AHEAD = 7
# Monday to Sunday.
WEEKLY_CURVE = (
    *(Grade.GENTLE, Grade.GENTLE),
    *(Grade.MODERATE, Grade.MODERATE),
    *(Grade.TOUGH, Grade.TOUGH),
    Grade.HARD,
)


def daily_variants() -> list[str]:
    """Yukon Kings first."""
    return [variant for variant in VARIANTS if variant in settings.YUKON_DAILY_VARIANTS]


def ensure_todays_boards() -> list[Board]:
    return ensure_boards(days.today())


def ensure_coming_boards() -> None:
    today = days.today()
    for ahead in range(DAYS_AHEAD + 1):
        ensure_boards(today + ahead * days.ONE_DAY)
    _follow_time_zone()


def ensure_boards(day: date) -> list[Board]:
    boards = {board.variant: board for board in _boards_of(day)}
    return [boards.get(variant) or _make_board(day, variant) for variant in daily_variants()]


def find_board(day: date, variant: str) -> Board:
    """A board that players may know of. Today's is made now if the scheduler missed it."""
    today = days.today()
    if variant not in VARIANTS:
        raise not_found(f"There is no such variant. Choose one of {', '.join(VARIANTS)}.")
    if day > today:
        raise not_found(f"The board of {day} has not opened yet.")
    if board := stored_boards.first(day, variant):
        return board
    if day == today and variant in daily_variants():
        return _make_board(day, variant)
    raise not_found(f"There is no {VARIANTS[variant].title} board for {day.day} {day:%B %Y}.")


@Prepared
def stored_boards(day: date, variant: str) -> QuerySet[Board]:
    return Board.objects.select_related("deal").filter(date=day, variant=variant)


def find_deal(day: date, variant: str, grade: str = "") -> Deal:
    """An unsaved deal, by default of the weekday's grade. It solves, so not for a transaction."""
    deal = find_winnable(variant, grade or WEEKLY_CURVE[day.weekday()])
    deal.source = Deal.Source.DAILY
    return deal


def put_deal(board: Board, deal: Deal) -> None:
    """Save the board with this deal, secret until it closes. Hold SCHEDULE alone for this."""
    deal.pooled = False
    deal.secret_until = board.closes_at
    deal.save()
    board.deal = deal
    board.save()
    request_hints(deal)


def _boards_of(day: date) -> list[Board]:
    return list(Board.objects.select_related("deal").filter(date=day))


def _make_board(day: date, variant: str) -> Board:
    deal = find_deal(day, variant)
    with transaction.atomic():
        SCHEDULE.take_alone()
        board = Board.objects.filter(date=day, variant=variant).first()
        if board is None:
            board = Board(date=day, variant=variant)
            put_deal(board, deal)
    return board


def _follow_time_zone() -> None:
    """Boards made before the site's time zone was changed now close at another moment."""
    open_boards = Board.objects.select_related("deal").filter(date__gte=days.first_open_day())
    for board in open_boards:
        if board.deal.secret_until != board.closes_at:
            deal = Deal.objects.filter(pk=board.deal_id, secret_until=board.deal.secret_until)
            deal.update(secret_until=board.closes_at)
