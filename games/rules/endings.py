"""How a game stands, worked out from its face-up cards alone."""

from collections import deque
from enum import Enum

from games.rules.moves import FOUNDATION, Move, can_go_home, legal_moves, makes_progress, play
from games.rules.position import Position

# Positions to try before giving up. An action waits for this search, so it stays small.
CIRCLING_CAP = 400


class Impasse(Enum):
    """No move is legal (stuck), or none leads to progress (circling)."""

    STUCK = "stuck"
    CIRCLING = "circling"


def way_forward(position: Position, cap: int = CIRCLING_CAP) -> Move | Impasse | None:
    """The first move of a shortest way to progress or a win, or the impasse that there is.

    None if the game is won, or the search passed its cap.

    >>> position = parse_position(VARIANTS["hard"], "QS | KS / - / - / - / - / - / -")
    >>> print(way_forward(position))
    KS-2
    """
    if position.is_won:
        return None
    queue: deque[tuple[Position, Move | None]] = deque([(position, None)])
    seen = {_arrangement(position)}
    while queue:
        current, first = queue.popleft()
        moves = list(legal_moves(current))
        if not moves and first is None:
            return Impasse.STUCK
        for move in moves:
            if makes_progress(current, move):
                return first or move
        for move in moves:
            after = play(current, move)
            if after.is_won:
                return first or move
            if (arrangement := _arrangement(after)) not in seen:
                seen.add(arrangement)
                queue.append((after, first or move))
        if len(seen) > cap:
            return None
    return Impasse.CIRCLING


def _arrangement(position: Position) -> frozenset[tuple[str, ...]]:
    """Which column a pile stands in makes no difference to what can happen."""
    return frozenset(position.piles)


def finishing_moves(position: Position) -> list[Move]:
    """The moves of auto complete, or none if sending cards home is not enough to win.

    >>> position = parse_position(VARIANTS["hard"], "KS QH / KH QS / - / - / - / - / -")
    >>> [str(move) for move in finishing_moves(position)]
    ['QH-F', 'QS-F', 'KS-F', 'KH-F']
    """
    if any(position.face_down):
        return []
    moves = []
    while not position.is_won:
        tops = (pile[-1] for pile in position.piles if pile)
        card = next((top for top in tops if can_go_home(position, top)), None)
        if card is None:
            return []
        moves.append(Move(card, FOUNDATION))
        position = play(position, moves[-1])
    return moves


def can_finish(position: Position) -> bool:
    """Whether auto complete would win."""
    return bool(finishing_moves(position))
