"""Every member of a league on every board of one day."""

from typing import Any

from django.db.models import F

from accounts.models import Player
from daily.leagues import scoring
from daily.leagues.membership import members_of
from daily.leagues.reactions import reactions_on
from daily.models import Board, Entry, League

ABSENT = "absent"
NO_WIN = {"won": False, "elapsed_ms": None, "moves": None, "skill": None}
NO_GAME: dict[str, Any] = {
    **NO_WIN,
    "state": ABSENT,
    "how_far": 0,
    "points": 0,
    "breaks": 0,
    "on_break": False,
    "late": False,
    "reactions": [],
}


def day_sheet(league: League, boards: list[Board], viewer: Player) -> list[dict[str, Any]]:
    """Oldest member first."""
    games, reactions = _games(league, boards), reactions_on(league, boards, viewer)
    for key, game in games.items():
        game["reactions"] = reactions[key]
    members = members_of(league).values_list(
        "player_id", "player__user__username", "player__listed"
    )
    return [
        {
            "username": name,
            "has_profile": listed,
            "boards": {board.variant: games.get((player, board.pk), NO_GAME) for board in boards},
        }
        for player, name, listed in members
    ]


def _games(league: League, boards: list[Board]) -> dict[tuple[int, int], dict[str, Any]]:
    counted = {board.pk for board in boards if scoring.counts(league, board)}
    still_open = {board.pk for board in boards if not board.is_closed}
    rows = scoring.entries_on(league, boards).values(
        *("player_id", "board_id", "state", "late", "elapsed_ms", "moves", "finished_at"),
        earned=scoring.earned(league),
        how_far=F("game__furthest"),
        skill=F("game__skill"),
        breaks_taken=F("game__breaks"),
        running_since=F("game__running_since"),
    )
    games = {}
    for row in rows:
        is_timed = row["state"] == Entry.State.PLAYING and row["board_id"] in still_open
        win = {"won": True, **{name: row[name] for name in ("elapsed_ms", "moves", "skill")}}
        games[row["player_id"], row["board_id"]] = {
            **(win if row["finished_at"] else NO_WIN),
            "state": row["state"],
            "how_far": row["how_far"],
            "points": row["earned"] if row["board_id"] in counted else 0,
            "breaks": row["breaks_taken"],
            "on_break": is_timed and row["running_since"] is None,
            "late": row["late"],
        }
    return games
