"""Makes each day's boards at its weekday's grade, and finds them."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext

from config.base.bursts import forget_shared, shared
from config.base.errors import ApiError, not_found
from config.base.languages import long_date
from daily import days, zones
from daily.days import OwnDays, read_day
from daily.models import SCHEDULE, Board, WeekdayGrade
from games.deals import pool
from games.deals.store import find_winnable
from games.help.tasks import request_hints
from games.models import Deal, Grade, game_name
from games.rules import VARIANTS

# Monday to Sunday, until staff set another.
DEFAULT_CURVE = (*[Grade.GENTLE] * 2, *[Grade.MODERATE] * 3, Grade.TOUGH, Grade.HARD)
DAYS_AHEAD = 7


def weekly_curve() -> list[str]:
    stored = dict(WeekdayGrade.objects.values_list("weekday", "grade"))
    return [stored.get(weekday, grade.value) for weekday, grade in enumerate(DEFAULT_CURVE)]


def grade_of(day: date) -> str:
    return weekly_curve()[day.weekday()]


def set_weekly_curve(grades: Sequence[str]) -> list[WeekdayGrade]:
    """Monday to Sunday. Returns the days that changed."""
    pairs = enumerate(zip(weekly_curve(), grades, strict=True))
    changed = [WeekdayGrade(weekday, new) for weekday, (old, new) in pairs if old != new]
    return WeekdayGrade.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["weekday"], update_fields=["grade"]
    )


def daily_variants() -> list[str]:
    """Yukon Kings first."""
    return [variant for variant in VARIANTS if variant in settings.YUKON_DAILY_VARIANTS]


def ensure_todays_boards() -> list[Board]:
    return ensure_boards(days.today())


def ensure_coming_boards() -> None:
    zones.follow_zones()
    ensure_todays_boards()
    today = days.today()
    for ahead in range(1, DAYS_AHEAD + 1):
        ensure_boards(today + ahead * days.ONE_DAY)


def ensure_boards(day: date, own: OwnDays | None = None) -> list[Board]:
    """Make any that are missing. On the site's own day they are marked as offered, for streaks."""
    stored = {board.variant: board for board in shared_boards(day)}
    boards = [stored.get(variant) or _make_board(day, variant, own) for variant in daily_variants()]
    for board in boards:
        if not board.offered and board.opens_at <= timezone.now() < board.ends_at:
            board.offered = True
            Board.objects.filter(pk=board.pk).update(offered=True)
            forget_shared()
    return boards


def find_board(day: date, variant: str, own: OwnDays | None = None) -> Board:
    """A board whose date has begun for the caller, the site or an active player, or 404.

    Today's is made now if the scheduler missed it.
    """
    if variant not in VARIANTS:
        raise not_found(
            gettext("There is no such game. Choose one of %(choices)s.")
            % {"choices": ", ".join(VARIANTS)}
        )
    board = next((one for one in shared_boards(day) if one.variant == variant), None)
    if board and board.is_locked:
        return board
    own = own or OwnDays()
    if day > own.today.date:
        raise not_opened(day)
    if board:
        return board
    if day == own.today.date and variant in daily_variants():
        return _make_board(day, variant, own)
    raise not_found(
        gettext("There is no %(game)s board for %(date)s.")
        % {"game": game_name(variant), "date": long_date(day)}
    )


def read_board(date_text: str, variant: str, own: OwnDays) -> Board:
    """The board that a route's `{date}/{variant}` names."""
    return find_board(read_day(date_text, own), variant, own)


def not_opened(day: date) -> ApiError:
    return not_found(
        gettext("The board of %(date)s has not opened yet.") % {"date": long_date(day)}
    )


def boards_of(day: date) -> QuerySet[Board]:
    return Board.objects.select_related("deal").filter(date=day)


def shared_boards(day: date) -> list[Board]:
    """For reading only. To change a board, read it again under SCHEDULE."""
    return shared(f"boards:{day}", lambda: list(boards_of(day)))


@receiver([post_save, post_delete], sender=Board)
def forget_boards(**_: Any) -> None:
    forget_shared()


def in_order(boards: QuerySet[Board]) -> list[Board]:
    """By date, and then Yukon Kings first."""
    return sorted(boards, key=lambda board: (board.date, list(VARIANTS).index(board.variant)))


def find_deal(day: date, variant: str, grade: str = "") -> Deal:
    """An unsaved winnable deal, by default of the weekday's grade. Not for a transaction."""
    deal = find_winnable(variant, grade or grade_of(day))
    deal.source = Deal.Source.DAILY
    return deal


def claim_fair(variant: str, grade: str) -> Deal | None:
    """A deal from the fair pool, if one is ready, for `put_deal` in the same transaction."""
    deal = pool.claim_fair(variant, grade)
    if deal:
        deal.source = Deal.Source.DAILY
    return deal


def put_deal(board: Board, deal: Deal, own: OwnDays | None = None) -> None:
    """Save the board with this deal, secret until it closes. Hold SCHEDULE alone for this."""
    if board.pk is None:
        zones.set_times(board, zones.active_calendars(), [own.calendar] if own else [])
    deal.pooled, deal.scheduled = False, True
    deal.secret_until = board.final_at
    deal.save()
    board.deal = deal
    board.save()
    request_hints(deal)


def release(deal_id: int) -> None:
    """Make a deal that was a board's an ordinary one, with no secrecy."""
    Deal.objects.filter(pk=deal_id).update(scheduled=False, secret_until=None)


def _make_board(day: date, variant: str, own: OwnDays | None) -> Board:
    """`own` is a caller whose day it is, and for whom it must not be made closed."""
    deal = find_deal(day, variant)
    with transaction.atomic():
        SCHEDULE.take_alone()
        board = Board.objects.filter(date=day, variant=variant).first()
        if board is None:
            board = Board(date=day, variant=variant)
            put_deal(board, claim_fair(variant, grade_of(day)) or deal, own)
    return board
