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
from django.utils.translation import gettext, gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from accounts.access import ADDRESS_REQUESTS, sees_results
from accounts.guests import current_player
from accounts.names import can_be_looked_up
from config.base.errors import ApiError, not_found
from config.base.languages import language_in_use, long_date, number
from config.base.rate_limits import network_of
from config.base.text import duration, isolate
from config.site.identity.api import TITLES, document_html
from config.site.identity.models import current
from daily.boards.store import find_board
from daily.days import read_day
from daily.leagues import membership
from daily.models import Board, Entry
from daily.rankings.leaderboard import LISTED_STATES, leaderboard
from games.deals.store import shared_deal
from games.models import Verdict, game_name
from games.puzzles.answers import find_puzzle
from games.puzzles.models import PUZZLE_VARIANTS
from games.races.lobbies import find_lobby
from games.rules import VARIANTS
from games.statistics.records import best_times

NBSP = "\N{NO-BREAK SPACE}"
NOT_RANKED: dict[str, StrOrPromise] = {
    Entry.State.UNRANKED: gettext_lazy("Not ranked"),
    Entry.State.ASSISTED: gettext_lazy("With help"),
    Entry.State.HELD: gettext_lazy("Being checked"),
}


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
    game, day = _game(board.variant), long_date(board.date)
    grade = board.deal.get_grade_display()
    promise = gettext("The same deal for everyone, and it can be won.")
    eyebrow = _dotted(game, grade)
    if board.title:
        picture = Picture(
            "board",
            eyebrow,
            board.title,
            gettext("The board of %(date)s") % {"date": day},
            gettext("Daily board"),
        )
    else:
        picture = Picture("board", eyebrow, day.replace(" ", NBSP), promise)
    description = _dotted(board.title, grade, promise)
    return Summary(
        gettext("%(game)s, the board of %(date)s") % {"game": game, "date": day},
        description,
        picture,
    )


def _result_summary(win: Entry, name: str, is_public: bool) -> Summary:
    game, day, time = _game(win.board.variant), long_date(win.board.date), duration(win.elapsed_ms)
    standing = str(NOT_RANKED.get(win.state, ""))
    if win.state == Entry.State.RANKED and win.listed:
        # Translators: A place on the leaderboard.
        standing = gettext("#%(rank)s") % {"rank": number(leaderboard(win.board).rank_of(win))}
    moves = ngettext("%(count)s move", "%(count)s moves", win.moves) % {"count": number(win.moves)}
    detail = _dotted(moves, standing)
    nameless = gettext("Won in %(time)s") % {"time": time}
    named = gettext("%(name)s won in %(time)s") % {"name": name, "time": time}
    # The owner of a hidden result may share its picture, so that has no name.
    headline = named.replace(f" {time}", NBSP + time) if is_public else nameless
    is_private = not (is_public and sees_results(None))
    picture = Picture("result", _dotted(game, day), headline, detail, nameless, is_private)
    description = _dotted(
        gettext("The board of %(date)s") % {"date": day},
        detail,
        gettext("Play the same deal, and try to be faster."),
    )
    return Summary(
        gettext("%(name)s won %(game)s in %(time)s")
        % {"name": isolate(name), "game": game, "time": time},
        description,
        picture,
        query=urlencode({"by": name}),
    )


def deal(request: HttpRequest, code: str) -> Summary:
    found = shared_deal(code)
    game = _game(found.variant)
    best = next(iter(best_times(found, None)[0]), None) if sees_results(None) else None
    detail = (
        gettext("It can be won.")
        if found.verdict == Verdict.WINNABLE
        else gettext("Can it be won?")
    )
    if best:
        detail = gettext("The best time is %(time)s.") % {"time": duration(best.clock_ms)}
    picture = Picture(
        "deal", _dotted(game, found.get_grade_display()), gettext("Try this deal"), detail
    )
    description = " ".join(
        [detail, gettext("Play the same deal, and compare times. You need no account.")]
    )
    return Summary(gettext("A deal of %(game)s to try") % {"game": game}, description, picture)


def invitation(request: HttpRequest, code: str) -> Summary:
    league = membership.invited_to(code)
    members = membership.members_of(league).count()
    detail = ngettext(
        "%(count)s member, and one board a day", "%(count)s members, and one board a day", members
    ) % {"count": members}
    picture = Picture(
        "league",
        gettext("You are invited to a league"),
        league.name,
        detail,
        gettext("A private league"),
    )
    description = ngettext(
        "A private league of %(count)s member. Play the same board each day, and compare.",
        "A private league of %(count)s members. Play the same board each day, and compare.",
        members,
    ) % {"count": members}
    return Summary(gettext("Join %(league)s") % {"league": league}, description, picture)


def race(request: HttpRequest, code: str) -> Summary:
    """A league's race says the same to everyone, since its link's preview is for any reader."""
    for_a_league = Summary(
        gettext("A league's race"), gettext("Its members can log in to join it.")
    )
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
        picture = Picture(
            "race", game, gettext("This race has finished"), gettext("Start one of your own.")
        )
        return Summary(
            gettext("A race of %(game)s") % {"game": game},
            gettext("It has finished. Start one of your own."),
            picture,
        )
    detail = gettext("The same deal for everyone. Try to win it first.")
    picture = Picture(
        "race",
        _dotted(game, gettext("Code %(code)s") % {"code": lobby.code}),
        gettext("Race me"),
        detail,
    )
    return Summary(
        gettext("Join a race of %(game)s") % {"game": game},
        " ".join([detail, gettext("You need no account.")]),
        picture,
    )


def puzzle(request: HttpRequest, id: str) -> Summary:
    found = find_puzzle(id, current_player(request))
    if found.owner_id:
        return Summary(gettext("Puzzle"))
    return _puzzle_summary(found.variant)


def next_puzzle(request: HttpRequest, variant: str) -> Summary:
    if variant not in PUZZLE_VARIANTS:
        raise not_found()
    return _puzzle_summary(variant)


def _puzzle_summary(variant: str) -> Summary:
    game, detail = _game(variant), gettext("A puzzle takes about half a minute.")
    picture = Picture("deal", game, gettext("Find the best move"), detail)
    return Summary(
        gettext("A puzzle of %(game)s") % {"game": game},
        " ".join([gettext("Find the best move."), detail, gettext("You need no account.")]),
        picture,
    )


def new_game(request: HttpRequest, variant: str) -> Summary:
    return Summary(gettext("Play %(game)s") % {"game": _game(variant)})


def rules(request: HttpRequest, variant: str) -> Summary:
    """The front end's build draws these pages ahead, from the components that the app shows."""
    game = _game(variant) if variant else gettext("Yukon solitaire")
    pages = settings.YUKON_APP_DIR / f"rules.{language_in_use()}.json"
    html = json.loads(pages.read_bytes())[variant]
    description = gettext(
        "Learn %(game)s in a few short lessons: the deal, the moves and how to win."
    ) % {"game": game}
    return Summary(
        gettext("How to play %(game)s") % {"game": game}, description, html=mark_safe(html)
    )


def lesson(request: HttpRequest, variant: str, **path: str) -> Summary:
    if not path["number"].isdecimal():
        raise not_found()
    return Summary(gettext("A lesson in %(game)s") % {"game": _game(variant)})


def privacy(request: HttpRequest) -> Summary:
    return _document("privacy")


def terms(request: HttpRequest) -> Summary:
    return _document("terms")


def _document(name: str) -> Summary:
    title, text = str(TITLES[name]), document_html(current(), name)
    return Summary(title, html=format_html('<div class="prose"><h1>{}</h1>{}</div>', title, text))


def _game(variant: str) -> str:
    if variant not in VARIANTS:
        raise not_found()
    return game_name(variant)


def _dotted(*parts: str) -> str:
    return " · ".join(isolate(part) for part in parts if part)


class Page(NamedTuple):
    # A title, or a function of the request and the path's parameters that may raise ApiError.
    about: StrOrPromise | Callable[..., Summary]
    is_indexed: bool = False


BOARD = "/daily/:date/:variant"

PAGES = {
    "/": Page("", is_indexed=True),
    "/play/:variant": Page(new_game),
    "/game/:id": Page(gettext_lazy("A game")),
    "/game/:id/review": Page(gettext_lazy("Review")),
    "/deal/:code": Page(deal),
    BOARD: Page(board_or_result, is_indexed=True),
    f"{BOARD}/leaderboard": Page(board),
    f"{BOARD}/replay/:username": Page(board),
    f"{BOARD}/solution": Page(board),
    "/calendar": Page(gettext_lazy("Calendar"), is_indexed=True),
    "/leaderboard": Page(gettext_lazy("Leaderboard")),
    "/standings": Page(gettext_lazy("Leaderboard")),
    "/leagues": Page(gettext_lazy("Leagues")),
    "/leagues/:id": Page(gettext_lazy("A league")),
    "/wall/:code": Page(gettext_lazy("A league's results")),
    "/join/:code": Page(invitation),
    "/race/:code": Page(race),
    "/races": Page(gettext_lazy("Races")),
    "/race/:code/:number": Page(gettext_lazy("A race's results")),
    "/race/:code/:number/:player": Page(gettext_lazy("A race's replay")),
    "/profile": Page(gettext_lazy("Profile")),
    "/players/:username": Page(gettext_lazy("A player")),
    "/settings": Page(gettext_lazy("Settings")),
    "/settings/reminders": Page(gettext_lazy("Reminders")),
    "/account": Page(gettext_lazy("Account")),
    "/account/reset": Page(gettext_lazy("Reset your password")),
    "/account/verify": Page(gettext_lazy("Verify your email")),
    "/login": Page(gettext_lazy("Log in")),
    "/signup": Page(gettext_lazy("Sign up")),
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
        if not callable(page.about):
            return page, Summary(str(page.about))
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
