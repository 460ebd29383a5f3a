"""Keeps how far each entry has got. That changes no ranking, so it skips `results.revising`."""

from copy import copy

from config.base.rows import first_row
from daily import announcing
from daily.leagues import events
from daily.models import Entry
from daily.rankings import tallies, turnout
from games.models import Game

# Most moves get further, and through the ORM this doubled their CPU.
# It gives the player's name only if they are in a league, which is who must be told.
RAISE_REACH = """
    UPDATE daily_entry SET reached = %s WHERE game_id = %s AND reached = %s
    RETURNING (
        SELECT username FROM daily_membership
        JOIN accounts_player ON accounts_player.id = daily_membership.player_id
        JOIN accounts_user ON accounts_user.id = user_id
        WHERE daily_membership.player_id = daily_entry.player_id LIMIT 1
    )"""


def record_rise(game: Game, before: int) -> None:
    """For a game in play on an open board. An entry that was begun late has no reach to raise."""
    row = first_row(RAISE_REACH, game.furthest, game.pk.hex, before)
    if row is None:
        return
    if name := row[0]:
        events.announce_rise(game, name, before)
    if before // turnout.STEP != game.furthest // turnout.STEP:
        entry = Entry.objects.select_related("board").get(game=game)
        earlier = copy(entry)
        earlier.reached = before
        tallies.shift(turnout.bands_of(earlier), turnout.bands_of(entry))
        announcing.announce_results(entry.board)


def note_reach(entry: Entry, game: Game) -> None:
    if entry.reached is not None and game.acted_at < entry.board.closes_at:
        entry.reached = game.furthest
