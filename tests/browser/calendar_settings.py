"""The browser tests' settings, for a site whose requests are served on the day that a test says."""

import time
from datetime import UTC, date, datetime, timedelta

import time_machine

from tests.browser.settings import *  # noqa: F403
from tests.browser.settings import MIDDLEWARE, YUKON_DATA_DIR

DAY_FILE = YUKON_DATA_DIR / "day"
MIDDLEWARE = [f"{__name__}.on_the_chosen_day", *MIDDLEWARE]


def go_to_day(days_ahead):
    """For `Site.call`. Gives that date."""
    day = datetime.now(UTC).date() + timedelta(days=days_ahead)
    DAY_FILE.write_text(str(day))
    return day


def on_the_chosen_day(get_response):
    clock, shown = time_machine.travel(time.time()).start(), []

    def handle(request):
        if DAY_FILE.exists() and (day := DAY_FILE.read_text()) not in ["", *shown]:
            shown.append(day)
            midnight = datetime.combine(date.fromisoformat(day), datetime.min.time(), UTC)
            clock.move_to(midnight + timedelta(hours=12))
        return get_response(request)

    return handle
