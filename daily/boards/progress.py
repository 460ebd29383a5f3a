"""Follows how far each game on a board has got, with no write for most moves.

An entry's `reached` is written only at BOARD_MILESTONES, where a tally or a league's points
change, and at the game's end or deadline. Read `REACHED` for the exact figure.
"""

from typing import Any

from django.db.models import Case, F, IntegerField, OuterRef, Subquery, When
from django.db.models.functions import Coalesce
from django.dispatch import receiver

from config.base.sql import first_row
from daily import events
from daily.day_rules import GRACE
from daily.leagues.joined import league_ids_of
from daily.leagues.scoring import points_for_progress
from daily.models import Board, Entry
from daily.rankings import leaderboard, tallies
from games.models import Game, Mode
from games.play.actions import is_milestone
from games.signals import game_changed

_FURTHEST_IN_TIME = Game.objects.filter(
    pk=OuterRef("game_id"), acted_at__lt=F("limited_until"), furthest__gt=OuterRef("reached")
).values("furthest")
REACHED = Case(
    When(finished_at=None, then=Coalesce(Subquery(_FURTHEST_IN_TIME), "reached")),
    default="reached",
    output_field=IntegerField(),
)

# Plain SQL, since the ORM took longer to build it than the database to run it.
WRITE_REACHED = """
    UPDATE daily_entry SET reached = %s WHERE game_id = %s AND reached IS NOT NULL
    RETURNING state"""


@receiver(game_changed)
def record_progress(game: Game, before: Game, **_: Any) -> None:
    """Only until the game's deadline, which is when its limits end."""
    if game.mode != Mode.DAILY or not before.is_limited(before.acted_at):
        return
    if not game.is_limited(game.acted_at):
        first_row(WRITE_REACHED, before.furthest, game.pk.hex)
    elif not game.is_over:
        if is_milestone(game, before):
            _pass_milestone(game, before.furthest)
        if game.furthest > before.furthest and not _began_late(game):
            events.announce_progress(game)
        if _clock_of(game) != _clock_of(before):
            events.announce_player(game.player_id)


def _clock_of(game: Game) -> tuple[int, bool, bool]:
    return game.breaks, game.paused, game.assisted


def _began_late(game: Game) -> bool:
    return not game.is_limited(game.started_at + GRACE)


def _pass_milestone(game: Game, before: int) -> None:
    row = first_row(WRITE_REACHED, game.furthest, game.pk.hex)
    if row is None:
        return
    if before // leaderboard.STEP != game.furthest // leaderboard.STEP:
        assert game.board_date
        board = Board(date=game.board_date, variant=game.variant)
        left, arrived = (
            leaderboard.turnout_bands_of(
                Entry(board=board, player_id=game.player_id, state=row[0], reached=reached)
            )
            for reached in (before, game.furthest)
        )
        tallies.shift(left, arrived)
        events.announce_results(board)
    earns_more = points_for_progress(game.furthest) != points_for_progress(before)
    if earns_more and league_ids_of(game.player_id):
        events.announce_friendly_points(game.player_id)
