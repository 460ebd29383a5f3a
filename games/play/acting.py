"""Applies a request's actions to a game, once each, however often the request arrives."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from games.models.games import BREAK_COST_MS
from games.play.impasse import mark_impasse
from games.play.ownership import lock_own_game
from games.play.refusals import GameRefusal, game_over, no_break_left, timed_game, version_conflict
from games.play.saving import save_turn
from games.rules import IllegalMoveError, Move, how_far, makes_progress
from games.rules.actions import Action, Command, Undo, advance
from games.rules.trail import Trail
from games.signals import game_changed, game_ended

MAX_ACTIONS = 20_000


def act(
    player: Player,
    game_id: UUID,
    version: int,
    actions: Sequence[Action],
    ago_ms: Sequence[int] = (),
) -> Game:
    """Raises GameRefusal at the first action that cannot be taken; those before it stand.

    `ago_ms` says, for each action, how long before this call it was made.
    """
    # Read before the lock, so that waiting for it is not on the player's clock.
    received_at = timezone.now()
    with transaction.atomic():
        game = lock_own_game(player, game_id)
        turn = _Turn(game, received_at)
        believed = ago_ms if ago_ms and not game.is_timed(received_at) else [0] * len(actions)
        refusal = turn.take_all(actions, believed, _count_repeats(game, version, actions))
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
        self.start = game.deal.start
        self.trail = game.trail
        self.taken: list[tuple[str, int]] = []
        self.before = copy(game)

    def take_all(
        self, actions: Sequence[Action], ago_ms: Sequence[int], first: int
    ) -> GameRefusal | None:
        for index in range(first, len(actions)):
            try:
                self._take(actions[index], self.now - timedelta(milliseconds=ago_ms[index]))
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
        self._measure()
        game.position, game.steps, game.depth = position, self.trail.steps, self.trail.depth
        save_turn(self.before, game, self.taken)
        if game.watched:
            before = self.before
            clock_changed = (game.breaks, game.paused) != (before.breaks, before.paused)
            game_changed.send(
                Game, game=game, furthest_before=before.furthest, clock_changed=clock_changed
            )
        if game.is_over:
            game_ended.send(Game, game=game)

    def _take(self, action: Action, made_at: datetime) -> None:
        game = self.game
        trail = self._advance(action)
        # Only going back lowers how far a game is, so its peaks come just before that.
        if trail.depth < self.trail.depth:
            self._measure()
        self.trail = trail
        game.acted_at = max(made_at, self._earliest())
        at_ms = game.elapsed_ms(game.acted_at)
        self.taken.append((str(action), at_ms))
        game.version += 1
        game.moves += isinstance(action, Move) or action is Command.REDO
        game.undos += isinstance(action, Undo) or action is Command.RESTART

        won = self.trail.position.is_won
        if won or action is Command.RESIGN:
            game.status = Game.Status.WON if won else Game.Status.RESIGNED
            game.finished_at = game.acted_at
        if action is Command.BREAK:
            game.breaks += 1
            game.clock_ms, game.running_since = at_ms + BREAK_COST_MS, None
        elif game.is_over or action is Command.PAUSE:
            game.clock_ms, game.running_since = at_ms, None
        elif game.running_since is None:
            game.running_since = game.acted_at

    def _measure(self) -> None:
        game = self.game
        game.how_far = how_far(self.start, self.trail.position)
        game.furthest = max(game.furthest, game.how_far)

    def _earliest(self) -> datetime:
        """An action follows the one before, and cannot be dated back into a timed period."""
        game = self.game
        if game.limited_until and not game.is_limited(self.now):
            return max(game.acted_at, game.limited_until)
        return game.acted_at

    def _advance(self, action: Action) -> Trail:
        game = self.game
        if game.is_over:
            raise game_over(game)
        if action is Command.BREAK and game.breaks >= game.max_breaks:
            raise no_break_left(game)
        if game.is_limited(self.now):
            if action is Command.PAUSE and not game.may_pause:
                raise timed_game(game, "paused")
            if action is Command.RESIGN and not game.may_resign:
                raise timed_game(game, "resigned")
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
