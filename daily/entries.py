"""Starts a player's one game on a board, and records how it ends."""

from datetime import date

from django.conf import settings
from django.db import transaction

from accounts.locks import lock_player
from accounts.models import Player
from config.base.errors import not_found
from daily import announcing
from daily.boards import daily_variants, find_board, stored_boards
from daily.locks import SCHEDULE
from daily.models import Board, Entry
from daily.rankings import leaderboard, tallies
from daily.reach import note_reach
from daily.results import revising
from games.deals.sightings import has_seen
from games.models import Game
from games.play.starting import start_game
from games.play.terms import Terms

BREAKS = 2


def enter(player: Player, day: date, variant: str) -> tuple[Game, bool]:
    """The player's game on that day's board, and whether this call began it."""
    while True:
        find_board(day, variant)
        with transaction.atomic():
            player = lock_player(player.pk)
            SCHEDULE.share()
            # Read again: until the lock was had, staff could still change or delete the board.
            for board in stored_boards(day, variant):
                begun = board.entries.filter(player=player).select_related("game__deal").first()
                return (begun.game, False) if begun else (_begin(player, board), True)


def _begin(player: Player, board: Board) -> Game:
    if board.is_today and board.variant not in daily_variants():
        raise not_found(f"{board.get_variant_display()} has no daily board any more.")
    if board.is_today and not board.offered:
        Board.objects.filter(pk=board.pk).update(offered=True)
    terms = Terms(
        may_pause=False,
        may_resign=False,
        limited_until=board.closes_at,
        max_breaks=BREAKS,
        watched=True,
    )
    game = start_game(player, board.deal, board_date=board.date, terms=terms)
    late = game.started_at >= board.ends_at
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
    announcing.entries_changed(player.pk, [entry])
    return game


def record_ending(game: Game) -> None:
    if game.board_date is None:
        return
    with revising(game.player_id, game.pk) as entries:
        for entry in entries:
            note_reach(entry, game)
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
    entry.late |= game.acted_at >= entry.board.closes_at
    entry.revealed |= has_seen(game.player_id, game.deal)
    entry.too_fast = game.played_ms < game.moves * settings.YUKON_MIN_MS_PER_MOVE
