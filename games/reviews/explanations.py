"""Says how a better choice differs from a move, in facts that the player could have seen.

The odds prove that the choice is better. Nothing is held against the move if the better choice does
the same, since that cannot be what decides.
"""

from collections.abc import Iterator, Sequence

from games.rules import FOUNDATION, Card, Move, Position, legal_moves, play
from games.rules.cards import face_of
from games.rules.moves import Impasse, can_go_home, locate, way_forward
from games.rules.position import Sight

MOST_STEPS_NAMED = 3


def explain(sight: Sight, better: Sequence[Move], played: Move, yours: str = "Your move") -> str:
    """`better` is any shuffles, and then a move that makes progress."""
    ready, steps = sight.position, []
    for number, move in enumerate(better, 1):
        steps.append(f"the {face_of(move.card)} {_destination(ready, move)}")
        if number < len(better):
            ready = play(ready, move)
    lead = f"Moving {' and then '.join(steps)}"
    if len(steps) > MOST_STEPS_NAMED:
        lead = f"After some rearranging, moving {steps[-1]}"
    gain = f"{lead} {_gain(Sight(ready, sight.seen), better[-1])}."
    shared = {kind for kind, _ in _costs(Sight(ready, sight.seen), better[-1])}
    own = {kind: words for kind, words in _costs(sight, played) if kind not in shared}
    cost = next(_differences(sight, better, played, own), None)
    return f"{gain} {yours} {cost}" if cost else gain


def _destination(position: Position, move: Move) -> str:
    if move.target == FOUNDATION:
        return "home"
    top = _covered_by(position, move)
    return f"onto the {face_of(top)}" if top else "to an empty pile"


def _gain(sight: Sight, move: Move) -> str:
    position = sight.position
    source, height = locate(position, move.card)
    if height == 0:
        return "empties a pile"
    under = position.piles[source][height - 1]
    if under in sight.seen:
        return f"turns up the {face_of(under)}, which you had seen"
    if _turns_a_card(position, move):
        return (
            f"turns up one of the pile's {height} hidden cards" if height > 1 else "turns up a card"
        )
    after = play(position, move)
    if can_go_home(after, under):
        return f"frees the {face_of(under)} to go home"
    for follower in legal_moves(after):
        if follower.target == source:
            return f"uncovers the {face_of(under)} for the {face_of(follower.card)}"
    return f"uncovers the {face_of(under)}"


def _differences(
    sight: Sight, better: Sequence[Move], played: Move, costs: dict[str, str]
) -> Iterator[str]:
    """What can be held against the move that was played, the most telling first."""
    position, first = sight.position, better[0]
    covered = _covered_by(position, played)
    if "impasse" in costs:
        yield costs["impasse"]
    if covered and covered == _covered_by(position, first):
        rival = face_of(first.card)
        yield f"gives the {face_of(covered)} to the {face_of(played.card)}, not the {rival}."
    if _fills_last_space(position, played) and _fills_last_space(position, first):
        rival = face_of(first.card)
        yield f"gives the only empty pile to the {face_of(played.card)}, not the {rival}."
    if covered and first == Move(covered, FOUNDATION):
        yield f"covers the {face_of(covered)} before it can go home."
    yield from (costs[kind] for kind in ("home", "space", "place") if kind in costs)
    if len(better) == 1 and _can_follow(position, first, played):
        yield "could have waited: it can still be made afterwards."
    if "no card" in costs:
        yield costs["no card"]
    source, height = locate(position, played.card)
    if height and not _turns_a_card(position, played):
        yield f"uncovers the {face_of(position.piles[source][height - 1])} instead."


def _costs(sight: Sight, move: Move) -> Iterator[tuple[str, str]]:
    """Each kind of drawback that a move has, with its words."""
    position, children = sight.position, sight.position.variant.children
    # What can be done once a card has turned up depends on that card.
    if not _turns_a_card(position, move):
        if isinstance(way_forward(play(position, move)), Impasse):
            yield "impasse", "leaves no useful move."
        if any(position.face_down):
            yield "no card", "turns up no card."
    if _fills_last_space(position, move):
        yield "space", "fills the only empty pile."
    used = move.card if move.target == FOUNDATION else _covered_by(position, move)
    others = (child for child in children[used] if child != move.card) if used else ()
    rival = next((child for child in others if _needs_a_place(position, child)), None)
    if used and rival and move.target == FOUNDATION:
        need = f"while the {face_of(rival)} may still need it to build on."
        yield "home", f"sends the {face_of(used)} home {need}"
    elif used and rival:
        yield "place", _rivalry(sight, used, rival)


def _fills_last_space(position: Position, move: Move) -> bool:
    is_to_space = move.target != FOUNDATION and not position.piles[move.target]
    return is_to_space and all(play(position, move).piles)


def _rivalry(sight: Sight, covered: Card, rival: Card) -> str:
    position = sight.position
    children = position.variant.children
    other = next(card for card in children if rival in children[card] and card != covered)
    shown = position.face_up_places()
    who = face_of(rival) if rival in shown else f"hidden {face_of(rival)}"
    taken = f"uses up the {face_of(covered)}, which the {who} may need."
    if not position.holds(other):
        return f"{taken} The {face_of(other)} has gone home."
    return taken if other in shown else f"{taken} The {face_of(other)} is still face down."


def _covered_by(position: Position, move: Move) -> Card | None:
    pile = () if move.target == FOUNDATION else position.piles[move.target]
    return pile[-1] if pile else None


def _turns_a_card(position: Position, move: Move) -> bool:
    source, height = locate(position, move.card)
    return 0 < height == position.face_down[source]


def _needs_a_place(position: Position, card: Card) -> bool:
    """Whether it is in play, and not known to lie where it fits."""
    place = position.face_up_places().get(card)
    if place is None:
        return position.holds(card)
    pile, height = place
    if height == 0:
        return not position.variant.fills_empty_pile(card)
    is_on_face_up = height > position.face_down[pile]
    return not (
        is_on_face_up and position.variant.builds_on(card, position.piles[pile][height - 1])
    )


def _can_follow(position: Position, first: Move, second: Move) -> bool:
    """Whether `second` can still be made, onto the same card, whatever `first` turns up."""
    source, _ = locate(position, first.card)
    is_apart = second.card != first.card and second.target not in (source, first.target)
    return is_apart and second in legal_moves(play(position, first))
