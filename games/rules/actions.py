"""Everything a player can do in a game, and what it does to the cards."""

import re
from dataclasses import dataclass
from enum import StrEnum

from games.rules.endings import finishing_moves
from games.rules.errors import IllegalMoveError, NotationError
from games.rules.moves import Move
from games.rules.notation import MOVE, parse_move, quoted
from games.rules.trail import Trail

UNDO = re.compile(r"undo(?::([1-9][0-9]{0,8}))?")


class Command(StrEnum):
    """An action that is one word."""

    REDO = "redo"
    RESTART = "restart"
    FINISH = "finish"
    PAUSE = "pause"
    RESUME = "resume"
    RESIGN = "resign"
    BREAK = "break"


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back the last `count` moves."""

    count: int = 1

    def __str__(self) -> str:
        return "undo" if self.count == 1 else f"undo:{self.count}"


Action = Move | Undo | Command

COMMANDS = {command.value: command for command in Command}


def parse_action(text: str) -> Action:
    """Read an action as the API and the log write it, or raise NotationError.

    >>> parse_action("undo:3")
    Undo(count=3)
    >>> parse_action("AH-F")
    Move(card='AH', target=7)
    """
    if MOVE.fullmatch(text):
        return parse_move(text)
    if match := UNDO.fullmatch(text):
        return Undo(int(match[1] or 1))
    if text in COMMANDS:
        return COMMANDS[text]
    raise NotationError(
        f"{quoted(text)} is not a move such as 9S-6 or AH-F, "
        f"nor undo, undo:N (N from 1), {', '.join(COMMANDS)}."
    )


def advance(trail: Trail, action: Action) -> Trail:
    """The cards after an action. Those that work the clock, or resign, leave them alone.

    Raises IllegalMoveError if the rules do not allow the action here.

    >>> position = parse_position(VARIANTS["hard"], "KS QS / KH / - / - / - / - / -")
    >>> trail = advance(Trail(position), Command.FINISH)
    >>> trail.depth, trail.position.is_won
    (3, True)
    """
    match action:
        case Move():
            return trail.play(action)
        case Undo(count):
            return trail.undo(count)
        case Command.REDO:
            return trail.redo()
        case Command.RESTART:
            return trail.undo(trail.depth)
        case Command.FINISH:
            moves = finishing_moves(trail.position)
            if not moves:
                raise IllegalMoveError("Sending cards to the foundations does not win from here.")
            for move in moves:
                trail = trail.play(move)
    return trail
