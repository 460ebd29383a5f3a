"""Who may follow a board or a league live: whoever its own route admits."""

from uuid import UUID

from accounts.api.access import check_sees_results
from accounts.models import Player
from config.base.errors import Refusal
from config.base.live import topics
from daily.api.dates import read_day
from daily.boards import find_board
from daily.leagues.membership import no_such_league, own_league


def check_board(visitor: Player | None, name: str, address: str) -> str:
    check_sees_results(visitor)
    day, _, variant = name.partition(":")
    board = find_board(read_day(day), variant)
    return f"{board.date}:{board.variant}"


def check_league(visitor: Player | None, name: str, address: str) -> str:
    if visitor is None or visitor.user_id is None:
        raise Refusal("not_authenticated", "Log in to see a league.", 401)
    try:
        league_id = UUID(name)
    except ValueError:
        raise no_such_league() from None
    return str(own_league(visitor, league_id).pk)


topics.register("board", check_board)
topics.register("league", check_league)
