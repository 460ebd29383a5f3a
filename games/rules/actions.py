"""Everything that a player can do in a game, and the trail that undo and redo walk through."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from games.rules.cards import RANKS
from games.rules.moves import FOUNDATION, IllegalMoveError, Move, finishing_moves, locate, play
from games.rules.notation import MOVE, NotationError, parse_move, quoted
from games.rules.position import Position

# A step is five characters: the source pile, the target pile or the lower-case suit of a
# foundation, two digits for the number of cards, and + if a card turned up, else a full stop.
# It names no card, so a player may be shown it, and its fixed width makes any step quick to find.


WIDTH = 5


@dataclass(frozen=True, slots=True)
class Trail:
    """A position and the steps that led to it. Each method returns a new trail.

    >>> position = parse_position(VARIANTS["hard"], "KS | QH / KH / KC / - / - / - / -")
    >>> trail = Trail(position).play(parse_move("QH-3"))
    >>> trail.steps
    '1301+'
    >>> trail.undo().position == position
    True
    >>> trail.undo().redo() == trail
    True
    """

    position: Position
    steps: str = ""
    depth: int = 0
    """How many of the steps have been played. The rest can be redone."""

    def play(self, move: Move) -> "Trail":
        """Make a move, and forget the steps that could have been redone."""
        after = play(self.position, move)
        source, height = locate(self.position, move.card)
        target = move.card[1].lower() if move.target == FOUNDATION else move.target + 1
        count = len(self.position.piles[source]) - height
        turned = "+" if after.face_down != self.position.face_down else "."
        step = f"{source + 1}{target}{count:02}{turned}"
        return Trail(after, self.steps[: self.depth * WIDTH] + step, self.depth + 1)

    def undo(self, count: int = 1) -> "Trail":
        """Take moves back, or raise IllegalMoveError if there are not so many."""
        if count > self.depth:
            if not self.depth:
                raise IllegalMoveError("There is no move to undo.")
            raise IllegalMoveError(
                "The number of moves that can be undone is %(count)s.", count=self.depth
            )
        position = self.position
        for index in reversed(range(self.depth - count, self.depth)):
            position = _take_back(position, self._step(index))
        return Trail(position, self.steps, self.depth - count)

    def redo(self) -> "Trail":
        """Make again the move that was last taken back."""
        return Trail(play(self.position, self.next_move()), self.steps, self.depth + 1)

    def next_move(self) -> Move:
        """The move that `redo` would make. Raises IllegalMoveError if there is none."""
        step = self._step(self.depth)
        if not step:
            raise IllegalMoveError("There is no move to redo.")
        card = self.position.piles[int(step[0]) - 1][-int(step[2:4])]
        return Move(card, int(step[1]) - 1 if step[1].isdigit() else FOUNDATION)

    def earlier(self) -> Iterator["Trail"]:
        """Each point that undo can reach, nearest first."""
        trail = self
        while trail.depth:
            trail = trail.undo()
            yield trail

    def _step(self, index: int) -> str:
        return self.steps[index * WIDTH : (index + 1) * WIDTH]


def _take_back(position: Position, step: str) -> Position:
    source, count = int(step[0]) - 1, int(step[2:4])
    if step[1].isdigit():
        target = int(step[1]) - 1
        pile = position.piles[target]
        changed = {target: pile[:-count], source: position.piles[source] + pile[-count:]}
    else:
        suit = (rank + step[1].upper() for rank in reversed(RANKS))
        top_at_home = next(card for card in suit if not position.holds(card))
        changed = {source: (*position.piles[source], top_at_home)}
    face_down = list(position.face_down)
    face_down[source] += step[4] == "+"
    return position.with_piles(changed, tuple(face_down))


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
        "%(text)s is not a move such as 9S-6 or AH-F, nor undo, undo:N (N from 1), %(commands)s.",
        text=quoted(text),
        commands=", ".join(COMMANDS),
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
