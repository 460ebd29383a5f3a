"""The browser tests' settings, for a site whose requests are served at a time that a test sets."""

import time
from datetime import UTC, datetime, timedelta

import time_machine

from tests.browser.settings import *  # noqa: F403
from tests.browser.settings import MIDDLEWARE, YUKON_DATA_DIR

TIME_FILE = YUKON_DATA_DIR / "time"
MIDDLEWARE = [f"{__name__}.at_the_chosen_time", *MIDDLEWARE]


def go_to(moment):
    """For `Site.call`, with an ISO time."""
    TIME_FILE.write_text(moment)


def go_to_day(days_ahead):
    """To noon in UTC. Gives that date."""
    day = datetime.now(UTC).date() + timedelta(days=days_ahead)
    go_to(f"{day}T12:00Z")
    return day


def at_the_chosen_time(get_response):
    clock, shown = time_machine.travel(time.time()).start(), []

    def handle(request):
        if TIME_FILE.exists() and (moment := TIME_FILE.read_text()) not in ["", *shown]:
            shown.append(moment)
            clock.move_to(datetime.fromisoformat(moment).timestamp())
        return get_response(request)

    return handle
