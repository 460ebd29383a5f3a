"""Finds a lobby by its code, which is short enough that guesses must be limited."""

import re

from accounts.models import Player
from config.base.errors import Refusal, not_found
from config.base.http.rate_limits import RateLimit
from games.races.models import CODE_LENGTH, Lobby
from games.races.signals import league_lobby_sought

CODE = re.compile(f"[A-Za-z0-9]{{{CODE_LENGTH}}}")
WRONG_CODES = RateLimit("wrong race codes", 20)


def find_lobby(code: str, visitor: Player | None, address: str) -> Lobby:
    """Every route, stream and preview of a race comes through here."""
    lobby = _with_code(code, visitor, address)
    if lobby.league_id:
        _require_member(lobby, visitor)
    return lobby


def _require_member(lobby: Lobby, visitor: Player | None) -> None:
    if visitor is None or visitor.user_id is None:
        raise Refusal("not_authenticated", "This race is for a league. Log in to join it.", 401)
    answers = league_lobby_sought.send(Lobby, lobby=lobby, player=visitor)
    if not any(answer for _, answer in answers):
        raise Refusal("not_in_league", "This race is for a league that you are not in.", 403)


def _with_code(code: str, visitor: Player | None, address: str) -> Lobby:
    """The address pays for a wrong code. Past the limit, only those who have joined find one."""
    lobby = Lobby.objects.filter(code=code.upper()).first() if CODE.fullmatch(code) else None
    if lobby and visitor and lobby.seats.filter(player=visitor).exists():
        return lobby
    if lobby is None or lobby.is_solo:
        WRONG_CODES.spend(address)
        raise no_such_race()
    # A right guess is refused too, or the refusal would tell right from wrong.
    WRONG_CODES.spend(address, 0)
    return lobby


def check_topic(player: Player | None, code: str, address: str) -> str:
    return find_lobby(code, player, address).code


def lock_lobby(lobby_id: int) -> Lobby:
    """Guards its seats, races and places. See accounts.locks for the order."""
    lobby = Lobby.objects.select_for_update(no_key=True).filter(pk=lobby_id).first()
    if lobby is None:
        raise no_such_race()
    return lobby


def no_such_race() -> Refusal:
    return not_found("No race has this code. Check it, or ask for the link again.")


def require_open(lobby: Lobby) -> None:
    if lobby.is_closed:
        raise Refusal("race_finished", "This race has finished, and its lobby is closed.", 409)
