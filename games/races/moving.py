"""Follows the racers' games. A move costs one read and one write; only an ending takes a lock."""

import json

from config.base.rows import Columns, first_row
from games.models import Game
from games.races import progress, results
from games.races.events import tell_move
from games.races.finding import lock_lobby
from games.races.models import Race, Racer, State

# Through the ORM, these two took a third of a move's CPU.
RACER, RACE = Columns(Racer), Columns(Race)
READ_RACER = f"""
    SELECT {RACER.sql}, {RACE.sql}, (SELECT code FROM races_lobby WHERE id = lobby_id)
    FROM races_racer JOIN races_race ON races_race.id = race_id
    WHERE game_id = %s AND status = 'racing'"""
WRITE_RACER = """
    UPDATE races_racer SET version = %s, moves = %s, progress = %s
    WHERE id = %s AND status = 'racing' RETURNING id"""


def follow(game: Game) -> None:
    """In the transaction that changed the game."""
    row = first_row(READ_RACER, game.pk.hex)
    if row is None:
        return
    racer, code = RACER.build(row), row[-1]
    racer.race = RACE.build(row, after=RACER)
    if not game.is_over:
        _note(racer, game, code)
        return
    race = results.settle(lock_lobby(racer.race.lobby_id), game.acted_at)
    if race is None or race.pk != racer.race_id:
        return
    racer.race = race
    if not _note(racer, game, code):
        return
    if game.status == Game.Status.WON:
        results.record_win(race, racer, game)
    else:
        results.record_forfeit(race, racer, game.acted_at)


def _note(racer: Racer, game: Game, code: str) -> bool:
    """Whether the move came in time to count."""
    race = racer.race
    if race.state(game.acted_at) == State.OVER:
        return False
    ms = race.ms_at(game.acted_at)
    # Several actions in one request can reach further than where they end.
    if game.furthest > progress.furthest(racer.progress):
        racer.progress = progress.extended(racer.progress, ms, game.furthest)
    racer.progress = progress.extended(racer.progress, ms, game.how_far)
    racer.version, racer.moves = game.version, game.moves
    if not first_row(WRITE_RACER, game.version, game.moves, json.dumps(racer.progress), racer.pk):
        return False
    tell_move(code, racer)
    return True
