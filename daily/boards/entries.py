"""Starts a player's one game on a board, and records its end."""

from datetime import date
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.models import Player
from accounts.players import lock_player
from config.base.errors import not_found
from daily import day_rules, events, zones
from daily.boards.store import boards_of, daily_variants, find_board, not_opened
from daily.day_rules import BoardTimes
from daily.days import OwnDays
from daily.models import SCHEDULE, Board, Entry
from daily.rankings import leaderboard, tallies
from daily.results import revising
from games.deals.store import has_seen
from games.models import Game, Mode, game_name
from games.play.start import start_game
from games.signals import game_ended, game_scored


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
        raise not_found(
            gettext("%(game)s has no daily board any more.") % {"game": game_name(board.variant)}
        )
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


@receiver(game_scored)
def announce_skill(game: Game, **_: Any) -> None:
    if game.mode == Mode.DAILY:
        events.announce_player(game.player_id)
