"""Changes a game: applies a request's actions, once each, however often the request arrives."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime, timedelta
from typing import Any, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import Player, User
from accounts.players import PLAYER, lock_player
from accounts.sessions import READ_SESSION, SessionStore
from accounts.signals import guest_joined
from config.base.errors import ApiError, not_found
from config.base.languages import number
from config.base.sql import Columns, first_row
from games.log import Logged, pack, read_log, split_off_part
from games.models import BREAK_COST_MS, Deal, Game, Mode, Sighting, in_words
from games.rules import IllegalMoveError, Move, Position, how_far, makes_progress
from games.rules.actions import Action, Command, Trail, Undo, advance
from games.rules.moves import Impasse, is_safe_home, way_forward
from games.signals import game_changed, game_ended, game_scored

MAX_ACTIONS = 20_000
# How far a game on a board has got when a leaderboard's counts or a league's points change.
BOARD_MILESTONES = (10, 25, 30, 50, 70, 75, 90)
NO_SUCH_GAME = gettext_lazy("You have no game with this id.")

# Every action runs these, and the ORM takes longer to build them than the database to answer.
GAME, DEAL, USER = Columns(Game), Columns(Deal), Columns(User)
READ_GAME = f"""
    SELECT {GAME.sql}, {DEAL.sql}, {PLAYER.sql}, {USER.sql}, ({READ_SESSION})
    FROM games_game
    JOIN games_deal ON games_deal.id = deal_id
    JOIN accounts_player ON accounts_player.id = player_id
    LEFT JOIN accounts_user ON accounts_user.id = user_id
    WHERE games_game.id = %s"""
READ_OWN_GAME = f"""
    SELECT {GAME.sql}, {DEAL.sql} FROM games_game JOIN games_deal ON games_deal.id = deal_id
    WHERE games_game.id = %s AND player_id = %s"""
# It writes nothing if, since the read, the game took an action or help, or changed hands.
WRITE_GAME = """
    UPDATE games_game SET {changes}
    WHERE id = %s AND version = %s AND player_id = %s AND assisted = %s
        AND (running_since IS NULL) = %s
    RETURNING version"""


class GameError(ApiError):
    """An error whose reply also holds the game, so that the caller can catch up."""

    def __init__(self, game: Game, code: str, detail: str, status: int = 400) -> None:
        super().__init__(code, detail, status)
        self.game = game


def read_for_action(game_id: UUID, request: HttpRequest) -> Game | None:
    """Anyone's game, with its deal and player. The same query loads the request's session."""
    session = cast(SessionStore, request.session)
    row = first_row(READ_GAME, *session.read_parameters(), game_id.hex)
    if row is None:
        return None
    session.preloaded = row[-1]
    game = GAME.build(row)
    game.deal = DEAL.build(row, GAME)
    game.player = PLAYER.build(row, GAME, DEAL)
    if game.player.user_id:
        game.player.user = USER.build(row, GAME, DEAL, PLAYER)
    return game


def act(game: Game, version: int, actions: Sequence[Action], ago_ms: Sequence[int] = ()) -> Game:
    """Raises GameError at the first action that cannot be taken; those before it stand.

    `game` was read without a lock. If it has changed since, it is read again.
    `ago_ms` says, for each action, how long before this call it was made.
    """
    received_at = timezone.now()
    while True:
        turn = _Turn(game, received_at)
        first = _count_repeats(game, version, actions)
        error = turn.take_all(actions, ago_ms or [0] * len(actions), first)
        if turn.save():
            break
        game = own_game(game.player, game.pk)
    if error:
        raise error
    return game


def _count_repeats(game: Game, version: int, actions: Sequence[Action]) -> int:
    """How many of the actions the log holds already."""
    if version == game.version:
        return 0
    if version > game.version:
        raise _version_conflict(game)
    logged = read_log(game, version, version + len(actions))
    if any(old.action != action for old, action in zip(logged, actions, strict=False)):
        raise _version_conflict(game)
    return len(logged)


class _Turn:
    """The actions of one request, applied in memory and then saved together."""

    def __init__(self, game: Game, now: datetime) -> None:
        self.game = game
        self.now = now
        self.start = game.deal.start
        self.trail = game.trail
        self.taken: list[Logged] = []
        self.dated_at = game.acted_at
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

    def save(self) -> bool:
        """False, with nothing saved, if the game has changed since it was read."""
        if not self.taken:
            return True
        game = self.game
        position = str(self.trail.position)
        if position != game.position:
            mark_stuck_or_circling(game, self.trail.position)
        self._measure()
        game.position, game.steps, game.depth = position, self.trail.steps, self.trail.depth
        game.log_tail = bytes(game.log_tail) + pack(self.taken)
        part = split_off_part(game)
        if not (part or is_milestone(game, self.before)):
            return self._write()
        with transaction.atomic():
            lock_player(game.player_id)
            is_written = self._write()
            if is_written and part:
                part.save(force_insert=True)
        return is_written

    def _take(self, action: Action, made_at: datetime) -> None:
        game = self.game
        trail = self._advance(action)
        # Only going back lowers `how_far`, so its peaks come just before that.
        if trail.depth < self.trail.depth:
            self._measure()
        move = self.trail.next_move() if action is Command.REDO else action
        if isinstance(move, Move):
            game.moves += 1
            game.safe_moves += is_safe_home(self.trail.position, move)
        self.trail = trail
        won = trail.position.is_won
        if game.is_timed(self.now):
            # The player's word dates a move for replays only, and not one that stops the clock.
            stops_clock = won or action in (Command.BREAK, Command.RESIGN)
            self.dated_at = max(self.now if stops_clock else made_at, self.dated_at)
            game.acted_at = max(self.now, game.acted_at)
        else:
            self.dated_at = game.acted_at = max(made_at, self._earliest())
        at_ms = game.elapsed_ms(game.acted_at)
        self.taken.append(Logged(action, game.elapsed_ms(self.dated_at), at_ms))
        game.version += 1
        game.undos += isinstance(action, Undo) or action is Command.RESTART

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
                gettext("You have no break left in this game.")
                if most
                else gettext("This game has no breaks.")
            )
            raise GameError(game, "no_break_left", detail)
        if (action is Command.PAUSE and game.is_timed(self.now)) or (
            action is Command.RESIGN and not game.may_resign(self.now)
        ):
            if action is Command.PAUSE:
                detail = gettext("A game cannot be paused while others compete with it.")
            else:
                detail = gettext("A game cannot be resigned while others compete with it.")
            raise GameError(game, "timed_game", detail)
        try:
            trail = advance(self.trail, action)
        except IllegalMoveError as error:
            raise GameError(game, "illegal_move", in_words(error)) from None
        if game.version >= MAX_ACTIONS and not self._leads_to_an_end(action):
            detail = gettext(
                "A game may have %(limit)s actions. Now you can only make progress, finish or "
                "resign."
            ) % {"limit": number(MAX_ACTIONS)}
            raise GameError(game, "too_many_actions", detail)
        return trail

    def _leads_to_an_end(self, action: Action) -> bool:
        if isinstance(action, Move):
            return makes_progress(self.trail.position, action)
        return action in (Command.FINISH, Command.RESIGN)

    def _write(self) -> bool:
        """Every field is compared with what was read, so that a new one cannot be forgotten."""
        game, before, database = self.game, self.before, connections[DEFAULT_DB_ALIAS]
        changes = {
            f'"{field.column}" = %s': field.get_db_prep_save(value, database)
            for field in GAME.fields
            if (value := getattr(game, field.attname)) != getattr(before, field.attname)
        }
        sql = WRITE_GAME.format(changes=", ".join(changes))
        as_read = before.version, before.player_id, before.assisted, before.running_since is None
        if not first_row(sql, *changes.values(), game.pk.hex, *as_read):
            return False
        if game.rules.has_listeners:
            game_changed.send(Game, game=game, before=before)
        if game.is_over:
            game_ended.send(Game, game=game)
        return True


def is_milestone(game: Game, before: Game) -> bool:
    """Whether listeners write something for this change that must be saved with it."""
    marks = BOARD_MILESTONES if game.mode == Mode.DAILY else ()
    return (
        game.is_over
        or before.is_limited(before.acted_at) != game.is_limited(game.acted_at)
        or any(before.furthest < mark <= game.furthest for mark in marks)
    )


def mark_stuck_or_circling(game: Game, position: Position) -> None:
    way = way_forward(position)
    game.stuck = way is Impasse.STUCK
    game.circling = way is Impasse.CIRCLING


def accept_help(player: Player, game_id: UUID, version: int | None) -> Game:
    """Mark a game assisted and run its clock, before the solver says anything about it."""
    game = _require_help(own_game(player, game_id), version)
    if game.assisted and not game.paused:
        return game
    with transaction.atomic():
        lock_player(player.pk)
        Game.objects.select_for_update(no_key=True).filter(pk=game_id).values("pk").first()
        game = _require_help(own_game(player, game_id), version)
        before = copy(game)
        game.assisted = True
        game.acted_at = timezone.now()
        game.running_since = game.running_since or game.acted_at
        game.save(update_fields=["assisted", "acted_at", "running_since"])
        if game.rules.has_listeners:
            game_changed.send(Game, game=game, before=before)
    return game


def _require_help(game: Game, version: int | None) -> Game:
    if version is not None and version != game.version:
        raise _version_conflict(game)
    _require_in_play(game)
    if not game.may_get_help():
        raise GameError(game, "no_help", gettext("This game is played without help."), 403)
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
    seen = Sighting.objects.filter(player_id=guest_id)
    own = [Sighting(deal_id=each.deal_id, player=player, at=each.at) for each in seen]
    Sighting.objects.bulk_create(own, ignore_conflicts=True)


def own_game(player: Player, game_id: UUID) -> Game:
    row = first_row(READ_OWN_GAME, game_id.hex, player.pk)
    if row is None:
        raise not_found(NO_SUCH_GAME)
    game = GAME.build(row)
    game.deal = DEAL.build(row, GAME)
    return game


def _require_in_play(game: Game) -> None:
    if game.is_over:
        raise GameError(game, "game_over", gettext("This game is over."))


def _version_conflict(game: Game) -> GameError:
    detail = gettext(
        "The game is at version %(version)s, and this request does not fit its log."
    ) % {"version": game.version}
    return GameError(game, "version_conflict", detail, 409)
