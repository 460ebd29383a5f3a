"""Keeps how far each entry has got.

Most moves get further, and none of them changes a ranking. So this skips `results.revising`, and
uses plain SQL: through the ORM it doubled a move's CPU.
"""

from copy import copy

from config.base.rows import Columns
from config.base.statements import first_row
from daily import announcing
from daily.models import Board, Entry
from daily.rankings import tallies, turnout
from games.models import Game

ENTRY, BOARD = Columns(Entry), Columns(Board)
NAME_IN_LEAGUES = """
    SELECT username FROM daily_membership
    JOIN accounts_player ON accounts_player.id = daily_membership.player_id
    JOIN accounts_user ON accounts_user.id = user_id
    WHERE daily_membership.player_id = daily_entry.player_id LIMIT 1"""
READ_ENTRY = f"""
    SELECT {ENTRY.sql}, {BOARD.sql}, ({NAME_IN_LEAGUES})
    FROM daily_entry JOIN daily_board ON daily_board.id = board_id
    WHERE game_id = %s AND reached IS NOT NULL"""
WRITE_REACH = "UPDATE daily_entry SET reached = %s WHERE id = %s RETURNING id"


def record_progress(game: Game) -> None:
    """For a game in play that got further, or whose clock stopped or started."""
    row = first_row(READ_ENTRY, game.pk.hex)
    if row is None:
        return
    entry = ENTRY.build(row)
    entry.board = BOARD.build(row, after=ENTRY)
    if entry.board.is_closed:
        return
    before = copy(entry)
    note_reach(entry, game)
    if entry.reached != before.reached:
        first_row(WRITE_REACH, entry.reached, entry.pk)
        tallies.shift(turnout.bands_of(before), turnout.bands_of(entry))
    announcing.game_progressed(before, entry, name_in_leagues=row[-1])


def note_reach(entry: Entry, game: Game) -> None:
    if entry.reached is not None and game.acted_at < entry.board.closes_at:
        entry.reached = game.furthest
