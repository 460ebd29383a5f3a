"""The title, description and preview of each of the app's pages. None names a card or a move."""

import json
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from accounts.access import ADDRESS_REQUESTS, sees_results
from accounts.guests import current_player
from accounts.names import can_be_looked_up
from config.base.errors import ApiError, not_found
from config.base.rate_limits import network_of
from config.base.text import counted, duration, isolate
from config.site.identity.api import TITLES, document_html
from config.site.identity.models import current
from daily.boards.store import find_board
from daily.days import read_day
from daily.leagues import membership
from daily.models import Board, Entry
from daily.rankings.leaderboard import LISTED_STATES, leaderboard
from games.deals.store import shared_deal
from games.models import Verdict
from games.puzzles.answers import find_puzzle
from games.puzzles.models import PUZZLE_VARIANTS
from games.races.lobbies import find_lobby
from games.rules import VARIANTS
from games.statistics.records import best_times

NBSP = "\N{NO-BREAK SPACE}"


class Picture(NamedTuple):
    """The words on a preview picture, over one of the backgrounds in config/site/previews/art/."""

    art: str
    eyebrow: str
    headline: str
    detail: str
    # Stands in for a headline with letters that the fonts lack.
    plain_headline: str = ""
    # Only the caller may have it.
    is_private: bool = False


class Summary(NamedTuple):
    """What a page is. The site's own description and picture fill what it leaves out."""

    title: str
    description: str = ""
    picture: Picture | None = None
    # Where the path has another spelling, such as `today`.
    canonical_path: str = ""
    # The part of the query that the summary depends on.
    query: str = ""
    # For readers without JavaScript.
    html: str = ""


def board(request: HttpRequest, date: str, variant: str, **_: str) -> Summary:
    return _board_summary(find_board(read_day(date), variant))


def board_or_result(request: HttpRequest, date: str, variant: str) -> Summary:
    """The win of the player in `?by=`, or the board if the caller may see no such win."""
    found = find_board(read_day(date), variant)
    name = request.GET.get("by", "") if sees_results(current_player(request)) else ""
    wins = found.entries.exclude(finished_at=None).exclude(state=Entry.State.DISQUALIFIED)
    is_name = name and can_be_looked_up(name)
    win = wins.filter(player__user__username=name).first() if is_name else None
    is_public = bool(win and win.listed and win.state in LISTED_STATES)
    if win and (is_public or name == request.user.get_username()):
        summary = _result_summary(win, name, is_public)
    else:
        summary = _board_summary(found)
    return summary._replace(canonical_path=f"/daily/{found.date}/{found.variant}")


def _board_summary(board: Board) -> Summary:
    game, day = _game(board.variant), _day(board)
    grade = board.deal.get_grade_display()
    promise = "The same deal for everyone, and it can be won."
    eyebrow = _dotted(game, grade)
    if board.title:
        picture = Picture("board", eyebrow, board.title, f"The board of {day}", "Daily board")
    else:
        picture = Picture("board", eyebrow, day.replace(" ", NBSP), promise)
    description = f"{_dotted(board.title, grade) or 'The daily board'}. {promise}"
    return Summary(f"{game}, the board of {day}", description, picture)


def _result_summary(win: Entry, name: str, is_public: bool) -> Summary:
    game, day, time = _game(win.board.variant), _day(win.board), duration(win.elapsed_ms)
    standing = win.get_state_display()
    if win.state == Entry.State.RANKED:
        standing = f"#{leaderboard(win.board).rank_of(win):,}" if win.listed else ""
    detail = _dotted(counted(win.moves, "move"), standing)
    # The owner of a hidden result may share its picture, so that has no name.
    headline = f"{name} won{NBSP}in{NBSP}{time}" if is_public else f"Won in {time}"
    is_private = not (is_public and sees_results(None))
    picture = Picture("result", _dotted(game, day), headline, detail, f"Won in {time}", is_private)
    description = f"The board of {day}: {detail}. Play the same deal, and see if you are quicker."
    return Summary(
        f"{isolate(name)} won {game} in {time}", description, picture, query=urlencode({"by": name})
    )


def deal(request: HttpRequest, code: str) -> Summary:
    found = shared_deal(code)
    game = _game(found.variant)
    best = next(iter(best_times(found, None)[0]), None) if sees_results(None) else None
    detail = "It can be won." if found.verdict == Verdict.WINNABLE else "Can it be won?"
    if best:
        detail = f"The best time is {duration(best.clock_ms)}."
    picture = Picture("deal", _dotted(game, found.get_grade_display()), "Try this deal", detail)
    description = f"{detail} Play the same cards, with no account, and compare times."
    return Summary(f"A deal of {game} to try", description, picture)


def invitation(request: HttpRequest, code: str) -> Summary:
    league = membership.invited_to(code)
    members = counted(membership.members_of(league).count(), "member")
    detail = f"{members}, and one board a day"
    picture = Picture("league", "You are invited to", league.name, detail, "A private league")
    description = f"A private league of {members}. Play the same board each day, and compare."
    return Summary(f"Join {league}", description, picture)


def race(request: HttpRequest, code: str) -> Summary:
    """A league's race says the same to everyone, since its link's preview is for any reader."""
    for_a_league = Summary("A league's race", "Its members can log in to join it.")
    try:
        lobby = find_lobby(code, current_player(request), network_of(request))
    except ApiError as error:
        if error.status in (401, 403):
            return for_a_league
        raise
    if lobby.league_id:
        return for_a_league
    game = _game(lobby.variant)
    if lobby.is_closed:
        picture = Picture("race", game, "This race has finished", "Start one of your own.")
        return Summary(f"A race of {game}", "It has finished. Start one of your own.", picture)
    detail = "The same deal for everyone. Try to win it first."
    picture = Picture("race", f"{game} · Code {lobby.code}", f"Race{NBSP}me", detail)
    return Summary(f"Join a race of {game}", f"{detail} You need no account.", picture)


def puzzle(request: HttpRequest, id: str) -> Summary:
    found = find_puzzle(id, current_player(request))
    if found.owner_id:
        return Summary("Puzzle")
    return _puzzle_summary(found.variant)


def next_puzzle(request: HttpRequest, variant: str) -> Summary:
    if variant not in PUZZLE_VARIANTS:
        raise not_found()
    return _puzzle_summary(variant)


def _puzzle_summary(variant: str) -> Summary:
    game, detail = _game(variant), "A puzzle takes about half a minute."
    picture = Picture("deal", game, "Find the best move", detail)
    return Summary(
        f"A puzzle of {game}", f"Find the best move. {detail} You need no account.", picture
    )


def new_game(request: HttpRequest, variant: str) -> Summary:
    return Summary(f"Play {_game(variant)}")


def rules(request: HttpRequest, variant: str) -> Summary:
    """The front end's build draws these pages ahead, from the components that the app shows."""
    game = _game(variant) if variant else "Yukon solitaire"
    html = json.loads((settings.YUKON_APP_DIR / "rules.json").read_text())[variant]
    description = f"Learn {game} in a few short lessons: the deal, the moves and how to win."
    return Summary(f"How to play {game}", description, html=mark_safe(html))


def lesson(request: HttpRequest, variant: str, number: str) -> Summary:
    if not number.isdecimal():
        raise not_found()
    return Summary(f"A lesson in {_game(variant)}")


def privacy(request: HttpRequest) -> Summary:
    return _document("privacy")


def terms(request: HttpRequest) -> Summary:
    return _document("terms")


def _document(name: str) -> Summary:
    parts = TITLES[name], document_html(current(), name)
    return Summary(TITLES[name], html=format_html('<div class="prose"><h1>{}</h1>{}</div>', *parts))


def _game(variant: str) -> str:
    if variant not in VARIANTS:
        raise not_found()
    return VARIANTS[variant].title


def _day(board: Board) -> str:
    return f"{board.date.day} {board.date:%B %Y}"


def _dotted(*parts: str) -> str:
    return " · ".join(isolate(part) for part in parts if part)


class Page(NamedTuple):
    # A title, or a function of the request and the path's parameters that may raise ApiError.
    about: str | Callable[..., Summary]
    is_indexed: bool = False


BOARD = "/daily/:date/:variant"

PAGES = {
    "/": Page("", is_indexed=True),
    "/play/:variant": Page(new_game),
    "/game/:id": Page("A game"),
    "/game/:id/review": Page("Review"),
    "/deal/:code": Page(deal),
    BOARD: Page(board_or_result, is_indexed=True),
    f"{BOARD}/leaderboard": Page(board),
    f"{BOARD}/replay/:username": Page(board),
    f"{BOARD}/solution": Page(board),
    "/calendar": Page("Calendar", is_indexed=True),
    "/leaderboard": Page("Leaderboard"),
    "/standings": Page("Leaderboard"),
    "/leagues": Page("Leagues"),
    "/leagues/:id": Page("A league"),
    "/wall/:code": Page("A league's results"),
    "/join/:code": Page(invitation),
    "/race/:code": Page(race),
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
    "/learn/:variant?": Page(rules, is_indexed=True),
    "/learn/:variant/:number": Page(lesson),
    "/puzzles/:variant": Page(next_puzzle),
    "/puzzle/:id": Page(puzzle),
    "/privacy": Page(privacy, is_indexed=True),
    "/terms": Page(terms, is_indexed=True),
}


def summarise(request: HttpRequest, path: str) -> tuple[Page, Summary]:
    """Raises ApiError if there is no such page, or nothing of the name that it gives."""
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
