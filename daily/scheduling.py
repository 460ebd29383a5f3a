"""What staff can do to the calendar. A refused change raises ApiError and changes nothing."""

from datetime import date

from django.db import transaction

from config.base.errors import ApiError
from daily import days, results
from daily.boards.store import claim_fair, daily_variants, find_deal, grade_of, put_deal, release
from daily.models import SCHEDULE, TITLE_LENGTH, Board
from games.deals.store import twins_of
from games.models import Deal, Verdict

# Beyond this a date is taken for a typing error.
MAX_DAYS_AHEAD = 3660


@transaction.atomic
def schedule(day: date, deal: Deal) -> Board:
    """Make a stored deal that day's board for its variant, in place of any other."""
    SCHEDULE.take_alone()
    # Locked, so that it is not handed out or opened by its code while it is being checked.
    deal = Deal.objects.select_for_update(no_key=True).get(pk=deal.pk)
    board = _changeable(day, deal.variant)
    if board.deal_id != deal.pk:
        _require_usable(deal)
        _replace_deal(board, deal)
    elif not board.chosen:
        board.chosen = True
        board.save(update_fields=["chosen"])
    return board


def regenerate(day: date, variant: str, grade: str = "") -> Board:
    """Give the day a new deal, fair if one is ready, and by default of its weekday's grade.

    Not for a transaction.
    """
    _changeable(day, variant)
    deal = find_deal(day, variant, grade)
    with transaction.atomic():
        SCHEDULE.take_alone()
        board = _changeable(day, variant)
        _replace_deal(board, claim_fair(variant, grade or grade_of(day)) or deal)
    return board


@transaction.atomic
def swap(first: Board, second: Board) -> None:
    """Exchange the deals and titles of two boards."""
    if first.variant != second.variant or first.date == second.date:
        raise ApiError("cannot_swap", "Choose two different boards of one variant.")
    SCHEDULE.take_alone()
    first, second = _reread(first), _reread(second)
    first_deal, second_deal = first.deal, second.deal
    first.title, second.title = second.title, first.title
    first.chosen = second.chosen = True
    # No two rows may hold one deal, even for a moment. Saving puts this row back.
    Board.objects.filter(pk=first.pk).delete()
    put_deal(second, first_deal)
    put_deal(first, second_deal)


@transaction.atomic
def set_title(board: Board, title: str) -> None:
    SCHEDULE.take_alone()
    board = _reread(board, keeps_deal=True)
    if len(title) > TITLE_LENGTH:
        raise ApiError("invalid_title", f"A title may have {TITLE_LENGTH} characters at most.")
    board.title = title
    board.save(update_fields=["title"])


@transaction.atomic
def delete_board(board: Board) -> None:
    """The scheduler makes another once the day is a week away or less."""
    SCHEDULE.take_alone()
    board = _reread(board)
    board.delete()
    release(board.deal_id)


@transaction.atomic
def void(board: Board) -> None:
    """Remove a board's ranking and points for good. Its day then breaks nobody's streak."""
    if not board.is_locked:
        raise ApiError("board_not_open", f"{board} has not opened. Change its deal instead.", 409)
    SCHEDULE.take_alone()
    if Board.objects.filter(pk=board.pk, voided=False).update(voided=True):
        results.unrank_board(board)
    board.voided = True


def why_locked(board: Board) -> str:
    where = "on this site" if board.date <= days.today() else "for players further east"
    return f"The day of {board} has begun {where}, so its deal cannot be changed. It can be voided."


def _reread(board: Board, *, keeps_deal: bool = False) -> Board:
    current = _changeable(board.date, board.variant, keeps_deal=keeps_deal)
    if current.pk is None:
        raise ApiError("not_found", f"{board} has been deleted.", 404)
    return current


def _changeable(day: date, variant: str, *, keeps_deal: bool = False) -> Board:
    """That day's board, unsaved if there is none yet."""
    board = Board.objects.filter(date=day, variant=variant).first()
    if board and board.entries.exists():
        detail = f"{board} has been started, so it cannot be changed. It can be voided."
        raise ApiError("board_started", detail, 409)
    if board and board.voided:
        raise ApiError("board_voided", f"{board} has been voided, so it cannot be changed.", 409)
    if day < days.today():
        raise ApiError("day_over", f"{day} is over, so its boards cannot be changed.", 409)
    if board and board.is_locked and not keeps_deal:
        raise ApiError("board_locked", why_locked(board), 409)
    if (day - days.today()).days > MAX_DAYS_AHEAD:
        raise ApiError("too_far_ahead", f"{day} is more than ten years away.")
    if board is None and variant not in daily_variants():
        raise ApiError("not_daily", f"This site has no daily board for the {variant} variant.")
    return board or Board(date=day, variant=variant)


def _require_usable(deal: Deal) -> None:
    """Refuse a deal that cannot become a board."""
    if deal.verdict != Verdict.WINNABLE:
        raise ApiError("deal_unproved", f"{deal} is not proved winnable.", 409)
    if deal.retired:
        raise ApiError("deal_retired", f"{deal} is retired.", 409)
    # The same cards in another variant would reveal this deal too.
    for twin in (deal, *twins_of(deal).exclude(pk=deal.pk)):
        subject = str(deal) if twin == deal else f"{deal} has the cards of {twin}, which"
        if _was_dealt(twin):
            raise ApiError("deal_seen", f"{subject} has already been seen by players.", 409)
        if board := Board.objects.filter(deal=twin).first():
            raise ApiError("deal_scheduled", f"{subject} is already the board {board}.", 409)


def _was_dealt(deal: Deal) -> bool:
    """Games can be deleted, so where the deal came from counts too."""
    made_for_a_game = deal.source in (Deal.Source.SHUFFLE, Deal.Source.CUSTOM)
    left_the_pool = deal.source == Deal.Source.POOL and not deal.pooled
    return made_for_a_game or deal.is_offline or left_the_pool or deal.games.exists()


def _replace_deal(board: Board, deal: Deal) -> None:
    if board.pk:
        release(board.deal_id)
    if deal.source == Deal.Source.POOL:
        deal.source = Deal.Source.DAILY
    board.chosen = True
    put_deal(board, deal)
