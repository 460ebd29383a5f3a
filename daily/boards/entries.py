"""Starts a player's one game on a board, and records its progress and its end."""

from copy import copy
from datetime import date
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import Player
from accounts.players import lock_player
from config.base.errors import not_found
from config.base.sql import first_row
from daily import day_rules, events, zones
from daily.boards.store import boards_of, daily_variants, find_board, not_opened
from daily.day_rules import BoardTimes
from daily.days import OwnDays
from daily.models import SCHEDULE, Board, Entry
from daily.rankings import leaderboard, tallies
from daily.results import revising
from games.deals.store import has_seen
from games.models import Game, Mode
from games.play.start import start_game
from games.signals import game_changed, game_ended, game_scored

# Raw SQL, since most moves run it and the ORM doubled their CPU time.
# It returns the player's name only if they are in a league, whose pages then need an event.
UPDATE_REACHED = """
    UPDATE daily_entry SET reached = %s WHERE game_id = %s AND reached = %s
    RETURNING (
        SELECT username FROM daily_membership
        JOIN accounts_player ON accounts_player.id = daily_membership.player_id
        JOIN accounts_user ON accounts_user.id = user_id
        WHERE daily_membership.player_id = daily_entry.player_id LIMIT 1
    )"""


def enter(player: Player, day: date, variant: str) -> tuple[Game, bool]:
    """The player's game on that day's board, and whether this call began it."""
    while True:
        find_board(day, variant, OwnDays(player))
        with transaction.atomic():
            player = lock_player(player.pk)
            SCHEDULE.share()
            # Read again: before the lock was taken, staff could still change or delete the board.
            for board in boards_of(day).filter(variant=variant):
                begun = board.entries.filter(player=player).select_related("game__deal").first()
                return (begun.game, False) if begun else (_begin(player, board), True)


def _begin(player: Player, board: Board) -> Game:
    own = OwnDays(player)
    if not own.has_begun(board):
        raise not_opened(board.date)
    now, late = own.present.now, not own.is_today(board)
    if not late and board.variant not in daily_variants():
        raise not_found(f"{board.get_variant_display()} has no daily board any more.")
    if not board.offered and board.opens_at <= now < board.ends_at:
        Board.objects.filter(pk=board.pk).update(offered=True)
    deadline = day_rules.deadline(own.end_of(board))
    zones.widen(board, BoardTimes(min(board.locks_at, now), max(board.final_at, deadline)))
    game = start_game(
        player, board.deal, at=now, mode=Mode.DAILY, board_date=board.date, limited_until=deadline
    )
    entry = Entry.objects.create(
        board=board,
        player=player,
        game=game,
        late=late,
        reached=None if late else 0,
        revealed=has_seen(player.pk, board.deal),
        listed=player.listed,
    )
    tallies.shift([], leaderboard.bands_of(entry))
    events.entry_changed(entry)
    return game


@receiver(game_ended)
def record_ending(game: Game, **_: Any) -> None:
    if game.mode != Mode.DAILY:
        return
    with revising(game.player_id, game.pk) as entries:
        for entry in entries:
            if entry.reached is not None and game.is_limited(game.acted_at):
                entry.reached = game.furthest
            if game.status == Game.Status.WON:
                _record_win(entry, game)
            else:
                entry.resigned = True


def _record_win(entry: Entry, game: Game) -> None:
    entry.finished_at = game.finished_at
    entry.elapsed_ms = game.clock_ms
    entry.moves = game.moves
    entry.undos = game.undos
    entry.breaks = game.breaks
    entry.assisted = game.assisted
    entry.late |= not game.is_limited(game.acted_at)
    entry.revealed |= has_seen(game.player_id, game.deal)
    entry.too_fast = game.played_ms < game.least_ms


@receiver(game_changed)
def record_progress(game: Game, furthest_before: int, clock_changed: bool, **_: Any) -> None:
    """Only until the game's deadline, which is when its limits end."""
    if game.mode != Mode.DAILY or game.is_over or not game.is_limited(game.acted_at):
        return
    if game.furthest > furthest_before:
        _update_reached(game, furthest_before)
    if clock_changed:
        events.announce_player(game.player_id)


def _update_reached(game: Game, before: int) -> None:
    """For a game in play on an open board. An entry begun late has no `reached` to update."""
    row = first_row(UPDATE_REACHED, game.furthest, game.pk.hex, before)
    if row is None:
        return
    if name := row[0]:
        events.announce_progress(game, name, before)
    if before // leaderboard.STEP != game.furthest // leaderboard.STEP:
        entry = Entry.objects.select_related("board").get(game=game)
        earlier = copy(entry)
        earlier.reached = before
        tallies.shift(leaderboard.turnout_bands_of(earlier), leaderboard.turnout_bands_of(entry))
        events.announce_results(entry.board)


@receiver(game_scored)
def announce_skill(game: Game, **_: Any) -> None:
    if game.mode == Mode.DAILY:
        events.announce_player(game.player_id)
