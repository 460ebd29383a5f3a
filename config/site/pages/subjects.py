"""What each kind of link says of itself. None names a card, a move or an unlisted player."""

import json
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from accounts.api.access import sees_results
from accounts.names import can_be_looked_up
from accounts.players import current_player
from config.base.admin.display import counted, duration
from config.base.errors import Refusal, not_found
from config.base.http.rate_limits import network_of
from config.base.lines import isolate
from config.site.identity.documents import TITLES, document_html
from config.site.identity.models import current
from config.site.pages.summary import Picture, Summary
from daily.api.dates import read_day
from daily.boards import find_board
from daily.leagues import membership
from daily.models import Board, Entry
from daily.rankings.leaderboard import LISTED_STATES, leaderboard
from games.deals.sharing import shared_deal
from games.models import Verdict
from games.races.finding import find_lobby
from games.rules import VARIANTS
from games.statistics import best_times

UNBROKEN = "\N{NO-BREAK SPACE}"


def board(request: HttpRequest, date: str, variant: str, **_: str) -> Summary:
    return _board_summary(find_board(read_day(date), variant))


def board_or_result(request: HttpRequest, date: str, variant: str) -> Summary:
    """A result that the caller may not see is as absent as one that never was."""
    found = find_board(read_day(date), variant)
    name = request.GET.get("by", "") if sees_results(current_player(request)) else ""
    wins = found.entries.exclude(finished_at=None).exclude(state=Entry.State.DISQUALIFIED)
    win = (
        wins.filter(player__user__username=name).first()
        if name and can_be_looked_up(name)
        else None
    )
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
        picture = Picture("board", eyebrow, day.replace(" ", UNBROKEN), promise)
    description = f"{_dotted(board.title, grade) or 'The daily board'}. {promise}"
    return Summary(f"{game}, the board of {day}", description, picture)


def _result_summary(win: Entry, name: str, is_public: bool) -> Summary:
    game, day, time = _game(win.board.variant), _day(win.board), duration(win.elapsed_ms)
    standing = win.get_state_display()
    if win.state == Entry.State.RANKED:
        standing = f"#{leaderboard(win.board).rank_of(win):,}" if win.listed else ""
    detail = _dotted(counted(win.moves, "move"), standing)
    # A picture that its owner passes on does not name them either, if the site would not.
    headline = f"{name} won{UNBROKEN}in{UNBROKEN}{time}" if is_public else f"Won in {time}"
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
        detail = f"The time to beat is {duration(best.clock_ms)}."
    picture = Picture("deal", _dotted(game, found.get_grade_display()), "Try this deal", detail)
    description = f"{detail} Play the very same cards, with no account, and compare times."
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
    except Refusal as refusal:
        if refusal.status in (401, 403):
            return for_a_league
        raise
    if lobby.league_id:
        return for_a_league
    game = _game(lobby.variant)
    if lobby.is_closed:
        picture = Picture("race", game, "This race has finished", "Start one of your own.")
        return Summary(f"A race of {game}", "It has finished. Start one of your own.", picture)
    detail = "The same deal for everyone. The first to win takes it."
    picture = Picture("race", f"{game} · Code {lobby.code}", f"Race{UNBROKEN}me", detail)
    return Summary(f"Join a race of {game}", f"{detail} You need no account.", picture)


def new_game(request: HttpRequest, variant: str) -> Summary:
    return Summary(f"Play {_game(variant)}")


def rules(request: HttpRequest, variant: str) -> Summary:
    """The front end's build draws these pages ahead, from the components that the app shows."""
    game = _game(variant) if variant else "Yukon solitaire"
    html = json.loads((settings.YUKON_APP_DIR / "rules.json").read_text())[variant]
    description = f"The rules of {game} in pictures: the deal, the moves and how to win."
    return Summary(f"How to play {game}", description, html=mark_safe(html))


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
