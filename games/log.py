"""A game's log of actions, packed into about six bytes each.

The newest actions are in the game's own row, so one write saves both. Whenever they pass
PART_BYTES they move to a LogPart, so that no action rewrites a long log.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.models import Game, LogPart
from games.rules import FOUNDATION, Move
from games.rules.actions import Action, Command, Undo
from games.rules.cards import DECK

# PostgreSQL compresses a row of over 2 kB at every write.
PART_BYTES = 900

# An action is stored as its place here, so the order must never change.
CODED: tuple[Action, ...] = (
    *(Move(card, target) for card in DECK for target in range(FOUNDATION + 1)),
    *map(Command, ("redo", "restart", "finish", "pause", "resume", "resign", "break")),
)
CODES = {action: code for code, action in enumerate(CODED)}
# `undo:N` is this plus N. The gap below it is for new commands.
UNDO_CODES = 500


class Logged(NamedTuple):
    action: Action
    at_ms: int
    """The game's clock when it was made. In a timed game, this is the player's word."""
    arrived_ms: int
    """The time that the game's clock counted for it. Later than `at_ms` only in a timed game."""


def pack(log: Iterable[Logged]) -> bytes:
    """Three numbers for each action. Packed logs can be joined end to end.

    >>> pack([Logged(Move("AD", 0), 5, 7), Logged(Undo(2), 300, 300)]).hex(" ")
    '68 05 02 f6 03 ac 02 00'
    """
    packed = bytearray()
    for action, at_ms, arrived_ms in log:
        code = UNDO_CODES + action.count if isinstance(action, Undo) else CODES[action]
        for number in (code, at_ms, arrived_ms - at_ms):
            packed += _varint(number)
    return bytes(packed)


def unpack(packed: bytes | memoryview) -> list[Logged]:
    numbers = _read_varints(packed)
    return [
        Logged(Undo(code - UNDO_CODES) if code > UNDO_CODES else CODED[code], at_ms, at_ms + wait)
        for code, at_ms, wait in zip(numbers, numbers, numbers, strict=True)
    ]


def _varint(number: int) -> bytes:
    """Seven bits a byte, lowest first. The top bit says that more follow."""
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + _varint(number >> 7)


def _read_varints(packed: bytes | memoryview) -> Iterator[int]:
    number = shift = 0
    for byte in bytes(packed):
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield number
            number = shift = 0


def read_log(game: Game, start: int = 0, stop: int | None = None) -> list[Logged]:
    """The actions from version `start` up to `stop`, as of when the game was read."""
    stop = game.version if stop is None else stop
    log = unpack(game.log_tail)
    first = game.version - len(log)
    if start < first:
        parts = list(game.log_parts.filter(stop__gt=start, start__lt=min(stop, first)))
        log = [logged for part in parts for logged in unpack(part.packed)] + log
        first = parts[0].start if parts else first
    return log[max(0, start - first) : max(0, stop - first)]


def split_off_part(game: Game) -> LogPart | None:
    """Empty the game's tail, if it is full. Save the part and the game in one transaction."""
    if len(game.log_tail) < PART_BYTES:
        return None
    packed, game.log_tail = game.log_tail, b""
    start = game.version - len(unpack(packed))
    return LogPart(game=game, start=start, stop=game.version, packed=packed)
