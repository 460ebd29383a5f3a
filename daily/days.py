"""When the site's days begin, end and close."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

ONE_DAY = timedelta(days=1)
GRACE = timedelta(hours=1)


def day_of(moment: datetime) -> date:
    return moment.astimezone(timezone.get_default_timezone()).date()


def today() -> date:
    return day_of(timezone.now())


def ends_at(day: date) -> datetime:
    # In UTC, so that an hour added to it is a real hour on the night that the clocks change.
    midnight = datetime.combine(day + ONE_DAY, time.min, timezone.get_default_timezone())
    return midnight.astimezone(UTC)


def closes_at(day: date) -> datetime:
    return ends_at(day) + GRACE


def first_open_day() -> date:
    """Today, or yesterday until its boards close."""
    return day_of(timezone.now() - GRACE)


def last_of_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1) - ONE_DAY
