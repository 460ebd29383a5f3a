"""Changes a game: applies a request's actions, once each, however often the request arrives."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime, timedelta
from itertools import chain
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import guest_joined
from config.base.errors import ApiError, not_found
from config.base.sql import Columns, first_row, frequent_cursor
from games.models import BREAK_COST_MS, Deal, Game
from games.rules import IllegalMoveError, Move, Position, how_far, makes_progress
from games.rules.actions import Action, Command, Trail, Undo, advance
from games.rules.moves import Impasse, way_forward
from games.signals import game_changed, game_ended, game_scored

MAX_ACTIONS = 20_000
NO_SUCH_GAME = "You have no game with this id."

# Every action runs these, and the ORM takes longer to build them than the database to answer.
# The inner query takes the player's lock before the game's, as accounts.players requires.
GAME, DEAL = Columns(Game), Columns(Deal)
READ_GAME = f"""
    SELECT {GAME.sql}, {DEAL.sql} FROM games_game JOIN games_deal ON games_deal.id = deal_id
    WHERE games_game.id = %s AND player_id ="""
LOCK_GAME = {
    "postgresql": f"""{READ_GAME} (SELECT id FROM accounts_player WHERE id = %s FOR NO KEY UPDATE)
        FOR NO KEY UPDATE OF games_game""",
    "sqlite": f"{READ_GAME} %s",
}
INSERT_LOG = "INSERT INTO games_loggedaction (game_id, number, text, at_ms) VALUES "


class GameError(ApiError):
    """An error whose reply also holds the game, so that the caller can catch up."""

    def __init__(self, game: Game, code: str, detail: str, status: int = 400) -> None:
        super().__init__(code, detail, status)
        self.game = game


def act(
    player: Player,
    game_id: UUID,
    version: int,
    actions: Sequence[Action],
    ago_ms: Sequence[int] = (),
) -> Game:
    """Raises GameError at the first action that cannot be taken; those before it stand.

    `ago_ms` says, for each action, how long before this call it was made.
    """
    # Read before the lock, so that waiting for it is not on the player's clock.
    received_at = timezone.now()
    with transaction.atomic():
        game = lock_own_game(player, game_id)
        turn = _Turn(game, received_at)
        delays = ago_ms if ago_ms and not game.is_timed(received_at) else [0] * len(actions)
        error = turn.take_all(actions, delays, _count_repeats(game, version, actions))
        turn.save()
    if error:
        raise error
    return game


def _count_repeats(game: Game, version: int, actions: Sequence[Action]) -> int:
    """How many of the actions the log holds already."""
    if version == game.version:
        return 0
    if version > game.version:
        raise _version_conflict(game)
    logged = game.log.filter(number__gte=version).values_list("text", flat=True)[: len(actions)]
    if any(text != str(action) for text, action in zip(logged, actions, strict=False)):
        raise _version_conflict(game)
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
    ) -> GameError | None:
        for index in range(first, len(actions)):
            try:
                self._take(actions[index], self.now - timedelta(milliseconds=ago_ms[index]))
            except GameError as error:
                error.extra["index"] = index
                return error
        return None

    def save(self) -> None:
        if not self.taken:
            return
        game, before = self.game, self.before
        position = str(self.trail.position)
        if position != game.position:
            mark_stuck_or_circling(game, self.trail.position)
        self._measure()
        game.position, game.steps, game.depth = position, self.trail.steps, self.trail.depth
        self._write()
        if game.rules.has_listeners:
            clock_changed = (game.breaks, game.paused) != (before.breaks, before.paused)
            game_changed.send(
                Game, game=game, furthest_before=before.furthest, clock_changed=clock_changed
            )
        if game.is_over:
            game_ended.send(Game, game=game)

    def _take(self, action: Action, made_at: datetime) -> None:
        game = self.game
        trail = self._advance(action)
        # Only going back lowers `how_far`, so its peaks come just before that.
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
        _require_in_play(game)
        if action is Command.BREAK and game.breaks >= (most := game.rules.max_breaks):
            detail = (
                f"You have had this game's {most} breaks." if most else "This game has no breaks."
            )
            raise GameError(game, "no_break_left", detail)
        if (action is Command.PAUSE and game.is_timed(self.now)) or (
            action is Command.RESIGN and not game.may_resign(self.now)
        ):
            done = "paused" if action is Command.PAUSE else "resigned"
            detail = f"A game cannot be {done} while others compete with it."
            raise GameError(game, "timed_game", detail)
        try:
            trail = advance(self.trail, action)
        except IllegalMoveError as error:
            raise GameError(game, "illegal_move", str(error)) from None
        if game.version >= MAX_ACTIONS and not self._leads_to_an_end(action):
            detail = (
                f"A game may have {MAX_ACTIONS:,} actions. "
                "Now only moves that make progress, finish and resign are taken."
            )
            raise GameError(game, "too_many_actions", detail)
        return trail

    def _leads_to_an_end(self, action: Action) -> bool:
        if isinstance(action, Move):
            return makes_progress(self.trail.position, action)
        return action in (Command.FINISH, Command.RESIGN)

    def _write(self) -> None:
        """Every field is compared with what was read, so that a new one cannot be forgotten."""
        game, database = self.game, connections[DEFAULT_DB_ALIAS]
        changes = {
            f'"{field.column}" = %s': field.get_db_prep_save(value, database)
            for field in GAME.fields
            if (value := getattr(game, field.attname)) != getattr(self.before, field.attname)
        }
        update = f"UPDATE games_game SET {', '.join(changes)} WHERE id = %s"
        numbered = enumerate(self.taken, self.before.version)
        log = [(game.pk.hex, number, text, at_ms) for number, (text, at_ms) in numbered]
        insert = INSERT_LOG + ", ".join(["(%s, %s, %s, %s)"] * len(log))
        with frequent_cursor() as cursor:
            cursor.execute(update, [*changes.values(), game.pk.hex])
            cursor.execute(insert, list(chain(*log)))


def mark_stuck_or_circling(game: Game, position: Position) -> None:
    way = way_forward(position)
    game.stuck = way is Impasse.STUCK
    game.circling = way is Impasse.CIRCLING


@transaction.atomic
def accept_help(player: Player, game_id: UUID, version: int | None) -> Game:
    """Mark a game assisted and run its clock, before the solver says anything about it."""
    game = lock_own_game(player, game_id)
    if version is not None and version != game.version:
        raise _version_conflict(game)
    _require_in_play(game)
    if not game.may_get_help():
        raise GameError(game, "no_help", "This game is played without help.", 403)
    if game.paused or not game.assisted:
        game.assisted = True
        game.acted_at = timezone.now()
        game.running_since = game.running_since or game.acted_at
        game.save(update_fields=["assisted", "acted_at", "running_since"])
        if game.rules.has_listeners:
            game_changed.send(Game, game=game, furthest_before=game.furthest, clock_changed=True)
    return game


def end_limits_at(game_id: UUID, moment: datetime) -> None:
    """Bring forward the time from which everything is allowed in a game."""
    Game.objects.filter(pk=game_id, limited_until__gt=moment).update(limited_until=moment)


@transaction.atomic
def record_skill(game: Game, skill: int) -> None:
    game.skill = skill
    if Game.objects.filter(pk=game.pk).update(skill=skill):
        game_scored.send(Game, game=game)


@receiver(guest_joined)
def keep_guest_games(guest_id: int, player: Player, **_: Any) -> None:
    Game.objects.filter(player_id=guest_id).update(player=player)


def own_game(player: Player, game_id: UUID) -> Game:
    try:
        return Game.objects.select_related("deal").get(pk=game_id, player=player)
    except Game.DoesNotExist:
        raise not_found(NO_SUCH_GAME) from None


def lock_own_game(player: Player, game_id: UUID) -> Game:
    """Lock the player and the game until the transaction ends."""
    row = first_row(LOCK_GAME[connection.vendor], game_id.hex, player.pk)
    if row is None:
        raise not_found(NO_SUCH_GAME)
    game = GAME.build(row)
    game.deal = DEAL.build(row, after=GAME)
    return game


def _require_in_play(game: Game) -> None:
    if game.is_over:
        raise GameError(game, "game_over", f"This game is over: it was {game.status}.")


def _version_conflict(game: Game) -> GameError:
    detail = f"The game is at version {game.version}, and this request does not fit its log."
    return GameError(game, "version_conflict", detail, 409)
