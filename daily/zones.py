"""Changes a player's time zone, and keeps each board's times wide enough for every active one."""

from collections.abc import Iterable
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from celery import shared_task
from django.db import transaction
from django.db.models import Case, F, Max, When
from django.db.models.functions import Greatest, Least
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import player_returned, time_zone_chosen
from config.base.jobs import enqueue
from daily import day_rules, days, events
from daily.day_rules import ACTIVE_FOR, LONGEST_LAG, BoardTimes, Calendar
from daily.models import SCHEDULE, Board
from daily.reminders import queue as reminders
from games.models import Deal

ZONE_FIELDS = ("time_zone", "kept_date", "kept_until", "visited_on", "cut_from", "cut_to")


@receiver(time_zone_chosen)
def change_zone(player: Player, name: str, **_: Any) -> None:
    reminders.follow_zone(player.pk, name)
    SCHEDULE.share()
    now, zone = timezone.now(), ZoneInfo(name)
    if player.time_zone:
        calendar = day_rules.with_next_zone(days.Present().calendar_of(player), zone, now)
        enqueue(follow_zones)
    else:
        begun = player.entries.aggregate(day=Max("board__date", default=date.min))["day"]
        calendar = day_rules.with_first_zone(zone, now, max(begun, days.first_open_date()))
        cut = day_rules.cut_short(days.today_of(None), calendar, now)
        player.cut_from, player.cut_to = cut or (None, None)
    _adopt(player, name, calendar)
    events.announce_player(player.pk)


@receiver(player_returned)
def welcome_back(player: Player, **_: Any) -> None:
    SCHEDULE.share()
    _adopt(player, player.time_zone, Calendar(ZoneInfo(player.time_zone), days.today_of(player)))


def _adopt(player: Player, name: str, calendar: Calendar) -> None:
    """Store the calendar, and widen the boards that the player has yet to finish with."""
    today = calendar.day_at(timezone.now())
    player.time_zone, player.visited_on = name, timezone.now().date()
    player.kept_date, player.kept_until = today
    player.save(update_fields=ZONE_FIELDS)
    boards = Board.objects.filter(date__range=(today.date, player.visited_on + ACTIVE_FOR))
    for board in boards.order_by("date", "variant"):
        times = day_rules.widened(board.times, board.date, [calendar])
        if board.date == today.date:
            times = times._replace(locks_at=min(times.locks_at, timezone.now()))
        widen(board, times)


def widen(board: Board, times: BoardTimes) -> None:
    """Never narrows a board's times or opens a closed one. Hold SCHEDULE, shared or alone."""
    if times == board.times:
        return
    still_open = Board.objects.filter(pk=board.pk, final_at__gt=timezone.now())
    if still_open.update(
        locks_at=Least("locks_at", times.locks_at), final_at=Greatest("final_at", times.final_at)
    ):
        board.refresh_from_db(fields=BoardTimes._fields)
        Deal.objects.filter(pk=board.deal_id).update(secret_until=board.final_at)
        events.announce_results(board, from_play=False)


def active_calendars() -> dict[Calendar, date]:
    """Each one's latest visit. This reads every player, so it is not for a player's request."""
    now = timezone.now()
    active = Player.objects.filter(visited_on__gte=now.date() - ACTIVE_FOR - LONGEST_LAG)
    # An older change of zone has no effect left, and would only make the groups many.
    recent = {
        f"recent_{name}": Case(When(kept_until__gt=now - LONGEST_LAG, then=F(name)))
        for name in ("kept_date", "kept_until")
    }
    groups = active.annotate(**recent).values_list("time_zone", *recent)
    return {days.calendar(*kept): visit for *kept, visit in groups.annotate(Max("visited_on"))}


def set_times(board: Board, calendars: dict[Calendar, date], also: Iterable[Calendar] = ()) -> None:
    """Work out the times of a board that the site has not opened, or of a new one."""
    is_fixed = board.pk is not None and board.is_locked
    board.opens_at, board.ends_at = days.span(board.date)
    times = BoardTimes(board.opens_at, day_rules.deadline(board.ends_at))
    if is_fixed:
        times = BoardTimes(board.locks_at, max(times.final_at, board.final_at))
    active = [one for one, visit in calendars.items() if day_rules.is_active(visit, board.date)]
    board.locks_at, board.final_at = day_rules.widened(times, board.date, [*active, *also])


@shared_task
def follow_zones() -> None:
    """Coming boards follow the site's zone as it is set now, and drop zones that are out of use."""
    # Looked at first without the lock, which would delay every start while players are read.
    if any(_retimed()):
        with transaction.atomic():
            SCHEDULE.take_alone()
            for board in _retimed():
                board.save(update_fields=["opens_at", "ends_at", *BoardTimes._fields])
                Deal.objects.filter(pk=board.deal_id).update(secret_until=board.final_at)


def _retimed() -> Iterable[Board]:
    """Lazy, since a board's times depend on the saved ones of the day before."""
    calendars = active_calendars()
    for board in Board.objects.filter(opens_at__gt=timezone.now()).order_by("date"):
        before = board.opens_at, board.ends_at, board.times
        set_times(board, calendars)
        if (board.opens_at, board.ends_at, board.times) != before:
            yield board
