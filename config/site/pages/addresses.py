"""The app's pages. A test keeps this list in step with frontend/src/app/routes.ts."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from django.http import HttpRequest

from accounts.api.access import ADDRESS_REQUESTS
from config.base.errors import not_found
from config.base.http.rate_limits import network_of
from config.site.pages import subjects
from config.site.pages.summary import Summary


class Page(NamedTuple):
    # A title, or a function of the request and the path's parameters that may raise Refusal.
    about: str | Callable[..., Summary]
    is_indexed: bool = False


BOARD = "/daily/:date/:variant"

PAGES = {
    "/": Page("", is_indexed=True),
    "/play/:variant": Page(subjects.new_game),
    "/game/:id": Page("A game"),
    "/game/:id/review": Page("Review"),
    "/deal/:code": Page(subjects.deal),
    BOARD: Page(subjects.board_or_result, is_indexed=True),
    f"{BOARD}/leaderboard": Page(subjects.board),
    f"{BOARD}/replay/:username": Page(subjects.board),
    f"{BOARD}/solution": Page(subjects.board),
    "/calendar": Page("Calendar", is_indexed=True),
    "/standings": Page("Standings"),
    "/leagues": Page("Leagues"),
    "/leagues/:id": Page("A league"),
    "/join/:code": Page(subjects.invitation),
    "/race/:code": Page(subjects.race),
    "/races": Page("Races"),
    "/race/:code/:number": Page("A race's results"),
    "/race/:code/:number/:player": Page("A race's replay"),
    "/profile": Page("Profile"),
    "/players/:username": Page("A player"),
    "/settings": Page("Settings"),
    "/settings/reminders": Page("Reminders"),
    "/account": Page("Account"),
    "/account/reset": Page("Reset your password"),
    "/account/verify": Page("Verify your email"),
    "/login": Page("Log in"),
    "/signup": Page("Sign up"),
    "/learn/:variant?": Page(subjects.rules, is_indexed=True),
    "/privacy": Page(subjects.privacy, is_indexed=True),
    "/terms": Page(subjects.terms, is_indexed=True),
}


def summarise(request: HttpRequest, path: str) -> tuple[Page, Summary]:
    """Raises Refusal if there is no such page, or nothing of the name that it gives."""
    for pattern, page in PAGES.items():
        parameters = _match(pattern, path)
        if parameters is None:
            continue
        if isinstance(page.about, str):
            return page, Summary(page.about)
        ADDRESS_REQUESTS.spend(network_of(request))
        return page, page.about(request, **parameters)
    raise not_found()


def _match(pattern: str, path: str) -> dict[str, str] | None:
    """As the page's router does it, to which a doubled or final slash makes no difference."""
    parameters = {}
    for wanted, given in zip_longest(parts_of(pattern), parts_of(path), fillvalue=""):
        if wanted.startswith(":") and (given or wanted.endswith("?")):
            parameters[wanted.strip(":?")] = given
        elif wanted != given:
            return None
    return parameters


def parts_of(path: str) -> list[str]:
    return [part for part in path.split("/") if part]
