"""Applies a request's actions to a game, once each, however often the request arrives."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from games.play.impasse import mark_impasse
from games.play.ownership import lock_own_game
from games.play.refusals import GameRefusal, game_over, version_conflict
from games.play.saving import save_turn
from games.rules import IllegalMoveError, Move, makes_progress
from games.rules.actions import Action, Command, Undo, advance
from games.rules.trail import Trail
from games.signals import game_won

MAX_ACTIONS = 20_000


def act(player: Player, game_id: UUID, version: int, actions: Sequence[Action]) -> Game:
    """Raises GameRefusal at the first action that cannot be taken; those before it stand."""
    # Read before the lock, so that waiting for it is not on the player's clock.
    received_at = timezone.now()
    with transaction.atomic():
        game = lock_own_game(player, game_id)
        turn = _Turn(game, max(received_at, game.acted_at))
        refusal = turn.take_all(actions, _count_repeats(game, version, actions))
        turn.save()
    if refusal:
        raise refusal
    return game


def _count_repeats(game: Game, version: int, actions: Sequence[Action]) -> int:
    """How many of the actions the log holds already."""
    if version == game.version:
        return 0
    if version > game.version:
        raise version_conflict(game)
    logged = game.log.filter(number__gte=version).values_list("text", flat=True)[: len(actions)]
    if any(text != str(action) for text, action in zip(logged, actions, strict=False)):
        raise version_conflict(game)
    return len(logged)


class _Turn:
    """The actions of one request, applied in memory and then saved together."""

    def __init__(self, game: Game, now: datetime) -> None:
        self.game = game
        self.now = now
        self.trail = game.trail
        self.taken: list[tuple[str, int]] = []

    def take_all(self, actions: Sequence[Action], first: int) -> GameRefusal | None:
        for index in range(first, len(actions)):
            try:
                self._take(actions[index])
            except GameRefusal as refusal:
                refusal.extra["index"] = index
                return refusal
        return None

    def save(self) -> None:
        if not self.taken:
            return
        game = self.game
        position = str(self.trail.position)
        if position != game.position:
            mark_impasse(game, self.trail.position)
        game.position, game.steps, game.depth = position, self.trail.steps, self.trail.depth
        game.acted_at = self.now
        save_turn(game, self.taken)
        if game.status == Game.Status.WON:
            game_won.send(Game, game=game)

    def _take(self, action: Action) -> None:
        game = self.game
        self.trail = self._advance(action)
        at_ms = game.elapsed_ms(self.now)
        self.taken.append((str(action), at_ms))
        game.version += 1
        game.moves += isinstance(action, Move) or action is Command.REDO
        game.undos += isinstance(action, Undo) or action is Command.RESTART

        won = self.trail.position.is_won
        if won or action is Command.RESIGN:
            game.status = Game.Status.WON if won else Game.Status.RESIGNED
            game.finished_at = self.now
        if game.is_over or action is Command.PAUSE:
            game.clock_ms, game.running_since = at_ms, None
        elif game.running_since is None:
            game.running_since = self.now

    def _advance(self, action: Action) -> Trail:
        game = self.game
        if game.is_over:
            raise game_over(game)
        if action in (Command.PAUSE, Command.RESIGN) and game.deal.is_secret(self.now):
            detail = "A daily game cannot be paused or resigned until its board closes."
            raise GameRefusal(game, "timed_game", detail)
        try:
            trail = advance(self.trail, action)
        except IllegalMoveError as error:
            raise GameRefusal(game, "illegal_move", str(error)) from None
        if game.version >= MAX_ACTIONS and not self._leads_to_an_end(action):
            detail = (
                f"A game may have {MAX_ACTIONS:,} actions. "
                "Now only moves that make progress, finish and resign are taken."
            )
            raise GameRefusal(game, "too_many_actions", detail)
        return trail

    def _leads_to_an_end(self, action: Action) -> bool:
        if isinstance(action, Move):
            return makes_progress(self.trail.position, action)
        return action in (Command.FINISH, Command.RESIGN)
