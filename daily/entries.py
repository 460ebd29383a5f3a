"""Starts a player's one game on a board, and records its win."""

from datetime import date

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from config.base.prepared import Prepared
from daily.boards import find_board, stored_boards
from daily.locks import SCHEDULE, lock_player
from daily.models import Board, Entry
from daily.rankings import leaderboard, tallies
from daily.results import revising
from games.deals.sightings import has_seen
from games.models import Game
from games.play.starting import start_game


def enter(player: Player, day: date, variant: str) -> tuple[Game, bool]:
    """The player's game on that day's board, and whether this call began it."""
    while True:
        find_board(day, variant)
        with transaction.atomic():
            player = lock_player(player.pk)
            SCHEDULE.share()
            # Read again: until the lock was had, staff could still change or delete the board.
            if board := stored_boards.first(day, variant):
                game = _begun_games.first(board.pk, player.pk)
                return (game, False) if game else (_begin(player, board), True)


@Prepared
def _begun_games(board_id: int, player_id: int) -> QuerySet[Game]:
    games = Game.objects.select_related("deal")
    return games.filter(entry__board_id=board_id, entry__player_id=player_id)


def _begin(player: Player, board: Board) -> Game:
    game = start_game(player, board.deal, board_date=board.date)
    entry = Entry.objects.create(
        board=board,
        player=player,
        game=game,
        late=game.started_at >= board.ends_at,
        revealed=has_seen(player.pk, board.deal),
        listed=player.listed,
    )
    tallies.shift([], leaderboard.bands_of(entry))
    return game


def record_win(game: Game) -> None:
    if game.board_date is None or game.finished_at is None:
        return
    with revising(game.player_id, game.pk) as entries:
        for entry in entries:
            entry.finished_at = game.finished_at
            entry.elapsed_ms = game.clock_ms
            entry.moves = game.moves
            entry.undos = game.undos
            entry.assisted = game.assisted
            entry.late |= game.finished_at >= entry.board.closes_at
            entry.revealed |= has_seen(game.player_id, game.deal)
            entry.too_fast = game.clock_ms < game.moves * settings.YUKON_MIN_MS_PER_MOVE
