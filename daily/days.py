"""When the site's days begin and end.

The time zone decides that only until a day opens. From then on its boards hold its times, so a
change of zone neither reopens nor cuts short a day: it makes the next one longer or shorter.
"""

import re
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from config.base.errors import ApiError, not_found
from daily.models import Board

ONE_DAY = timedelta(days=1)
SHORTEST_DAY = timedelta(hours=12)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
# The weeks and months around any date in these years can be worked out.
YEARS = range(1000, 3000)


def day_of(moment: datetime) -> date:
    """The date on a calendar in the site's time zone."""
    return moment.astimezone(timezone.get_default_timezone()).date()


def today() -> date:
    """The date of the boards that can be started now."""
    now = timezone.now()
    opened = Board.objects.filter(opens_at__lte=now).order_by("-date")
    for day, ending in opened.values_list("date", "ends_at")[:1]:
        return day if now < ending else max(day + ONE_DAY, day_of(now))
    return day_of(now)


def span(day: date) -> tuple[datetime, datetime]:
    """When a day opens and ends."""
    boards = Board.objects.filter(date__in=[day - ONE_DAY, day]).only("date", "opens_at", "ends_at")
    stored = {board.date: board for board in boards}
    if day in stored and stored[day].opens_at <= timezone.now():
        return stored[day].opens_at, stored[day].ends_at
    opening = stored[day - ONE_DAY].ends_at if day - ONE_DAY in stored else _midnight(day)
    return opening, max(_midnight(day + ONE_DAY), opening + SHORTEST_DAY)


def week_of(day: date) -> tuple[date, date]:
    """Its Monday and Sunday."""
    monday = day - day.weekday() * ONE_DAY
    return monday, monday + 6 * ONE_DAY


def last_of_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1) - ONE_DAY


def _midnight(day: date) -> datetime:
    # In UTC, so that an hour added to it is a real hour on the night that the clocks change.
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)


def read_day(text: str) -> date:
    if text == "today":
        return today()
    return _read(text, "A date must be `today` or a real day, such as 2027-01-31.")


def read_month(text: str) -> date:
    return _read(f"{text}-01", "A month must be a real one, such as 2027-01.")


def _read(text: str, error_detail: str) -> date:
    try:
        day = date.fromisoformat(text if ISO_DATE.fullmatch(text) else "")
    except ValueError:
        raise ApiError("invalid_date", error_detail) from None
    if day.year not in YEARS:
        raise not_found(f"The year {day.year} has no boards.")
    return day
