"""Says what a move achieves, from face-up cards alone."""

from games.rules import FOUNDATION, Move, Position, legal_moves, makes_progress, play
from games.rules.cards import face_of, is_king
from games.rules.endings import way_forward
from games.rules.moves import can_go_home, locate


def describe(position: Position, move: Move) -> str:
    after = play(position, move)
    source, height = locate(position, move.card)
    if after.is_won:
        return "Wins the game."
    if after.face_down != position.face_down:
        return "Turns up a hidden card."
    if move.target == FOUNDATION:
        return f"Sends the {face_of(move.card)} home."
    if after.is_full_run(after.piles[move.target]):
        return "Completes a run from King to Ace."
    if height == 0:
        return "Empties a pile."
    uncovered = after.piles[source][-1]
    if can_go_home(after, uncovered):
        return f"Frees the {face_of(uncovered)} to go home."
    for follow_up in legal_moves(after):
        if follow_up.target == source and makes_progress(after, follow_up):
            return f"Uncovers the {face_of(uncovered)} for the {face_of(follow_up.card)}."
    if is_king(move.card) and not position.piles[move.target]:
        return f"Gives the {face_of(move.card)} a pile of its own."
    return f"Uncovers the {face_of(uncovered)}."


def most_promising_move(position: Position) -> Move | None:
    """For when the solver cannot tell. It always heads for progress, so it never circles."""
    progress = [move for move in legal_moves(position) if makes_progress(position, move)]
    if progress:
        return max(progress, key=lambda move: _promise(position, move))
    way = way_forward(position)
    return way if isinstance(way, Move) else next(legal_moves(position), None)


def _promise(position: Position, move: Move) -> tuple[int, bool]:
    """Dig in the deepest pile first; failing that, send a card home."""
    source, height = locate(position, move.card)
    hidden = position.face_down[source]
    return hidden if height == hidden else 0, move.target == FOUNDATION
