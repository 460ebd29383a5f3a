"""Which day it is for a player, a visitor or the site, and when a date's boards close.

The rules are in `daily.day_rules`. Once the site has opened a day, its boards hold its times, so a
change of the site's zone works like a change of a player's.
"""

import re
from datetime import date, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from accounts.time_zones import LONG_ABSENCE
from config.base.errors import ApiError, not_found
from daily import day_rules
from daily.day_rules import ONE_DAY as ONE_DAY
from daily.day_rules import Calendar, Day
from daily.models import Board

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
# The weeks and months around any date in these years can be worked out.
YEARS = range(1000, 3000)
# A board this near its close is not put off, or it could close before that change commits.
CLOSING = timedelta(seconds=1)


def day_of(moment: datetime) -> date:
    """The date on a calendar in the site's time zone."""
    return moment.astimezone(timezone.get_default_timezone()).date()


def calendar(zone: str, kept_date: date | None, kept_until: datetime | None) -> Calendar:
    """From a player's fields."""
    kept = Day(kept_date, kept_until) if kept_date and kept_until else None
    return Calendar(ZoneInfo(zone), kept)


def first_open_date() -> date:
    """The day after the latest closed board."""
    closed = Board.objects.filter(final_at__lt=timezone.now() + CLOSING).order_by("-date")
    latest = closed.values_list("date", flat=True).first()
    return latest + ONE_DAY if latest else date.min


class Present:
    """Everyone's day at one moment, in at most two queries however many players are asked about."""

    def __init__(self) -> None:
        self.now = timezone.now()

    @cached_property
    def site(self) -> Calendar:
        opened = Board.objects.filter(opens_at__lte=self.now).order_by("-date")
        latest = opened.values_list("date", "ends_at").first()
        return Calendar(timezone.get_default_timezone(), Day(*latest) if latest else None)

    @cached_property
    def _first_open_date(self) -> date:
        return first_open_date()

    def calendar_of(self, player: Player | None) -> Calendar:
        if player is None or not player.time_zone:
            return self.site
        return calendar(player.time_zone, player.kept_date, player.kept_until)

    def day_of(self, player: Player | None) -> Day:
        """None stands for the site."""
        own = self.calendar_of(player)
        # No board closes before its day ends for the site, or for a player who is active.
        if player is None or not player.time_zone:
            return own.day_at(self.now)
        if player.visited_on and self.now.date() - player.visited_on < LONG_ABSENCE:
            return own.day_at(self.now)
        return own.day_at(self.now, self._first_open_date)


class OwnDays:
    """One caller's days. What a board in hand can answer costs no query."""

    def __init__(self, player: Player | None = None, visitors_zone: str = "") -> None:
        is_visitor = player is None or player.user_id is None
        self.player = Player(time_zone=visitors_zone) if is_visitor or not player else player
        self.present = Present()

    @cached_property
    def today(self) -> Day:
        return self.present.day_of(self.player)

    @property
    def calendar(self) -> Calendar:
        return self.present.calendar_of(self.player)

    def has_begun(self, board: Board) -> bool:
        if not self.player.time_zone and board.opens_at <= self.present.now:
            return True
        return board.date <= self.today.date

    def end_of(self, board: Board) -> datetime:
        if not self.player.time_zone:
            return board.ends_at
        ends_at = self.calendar.end_of(board.date)
        if board.date < self.today.date:
            # The caller may have been in another zone then, or away.
            return min(ends_at, board.final_at - day_rules.GRACE, self.present.now)
        return ends_at

    def is_today(self, board: Board) -> bool:
        return self.has_begun(board) and self.present.now < min(self.end_of(board), board.final_at)


def today_of(player: Player | None) -> Day:
    return Present().day_of(player)


def today(player: Player | None = None) -> date:
    """The date of the boards that the player can start now. By default, the site's."""
    return today_of(player).date


def latest_date() -> date:
    """The latest date that has begun for the site or for an active player."""
    locked = Board.objects.filter(locks_at__lte=timezone.now())
    latest: date = locked.aggregate(day=Max("date", default=date.min))["day"]
    return max(today(), latest)


def span(day: date) -> tuple[datetime, datetime]:
    """When a day opens and ends for the site."""
    return _span(day, _boards_around(day))


def close_of(day: date) -> datetime:
    """When the date's last board closes, as things stand. Until then it can move later."""
    boards = _boards_around(day)
    return max([day_rules.deadline(_span(day, boards)[1]), *(one.final_at for one in boards)])


def has_closed(day: date) -> bool:
    """Whether the date's last board has closed."""
    return timezone.now() >= close_of(day)


def _boards_around(day: date) -> list[Board]:
    boards = Board.objects.filter(date__in=[day - ONE_DAY, day])
    return list(boards.only("date", "opens_at", "ends_at", "final_at"))


def _span(day: date, boards: list[Board]) -> tuple[datetime, datetime]:
    stored = {board.date: board for board in boards}
    if day in stored and stored[day].opens_at <= timezone.now():
        return stored[day].opens_at, stored[day].ends_at
    before = stored.get(day - ONE_DAY)
    kept = Day(before.date, before.ends_at) if before else None
    site = Calendar(timezone.get_default_timezone(), kept)
    return site.end_of(day - ONE_DAY), site.end_of(day)


def week_of(day: date) -> tuple[date, date]:
    """Its Monday and Sunday."""
    monday = day - day.weekday() * ONE_DAY
    return monday, monday + 6 * ONE_DAY


def last_of_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1) - ONE_DAY


def read_day(text: str, own: OwnDays | None = None) -> date:
    if text == "today":
        return own.today.date if own else today()
    return _read(text, gettext("A date must be `today` or a real day, such as 2027-01-31."))


def read_month(text: str) -> date:
    return _read(f"{text}-01", gettext("A month must be a real one, such as 2027-01."))


def _read(text: str, error_detail: str) -> date:
    try:
        day = date.fromisoformat(text if ISO_DATE.fullmatch(text) else "")
    except ValueError:
        raise ApiError("invalid_date", error_detail) from None
    if day.year not in YEARS:
        raise not_found(gettext("The year %(year)s has no boards.") % {"year": day.year})
    return day
