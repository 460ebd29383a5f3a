"""Says how a better choice differs from a worse one, in facts that the player could have seen.

The odds prove that the choice is better. Nothing is held against the worse one if the better one
does the same, since that cannot be what decides. A choice is any shuffles, and then a move that
makes progress.
"""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from django.utils.translation import gettext_lazy

from games.models import card_sign
from games.rules import FOUNDATION, Card, Move, Position, legal_moves, play
from games.rules.moves import Impasse, can_go_home, locate, way_forward
from games.rules.position import Sight

# Puzzles store these keys, and the names of their cards.
SENTENCES = {
    # What the better choice gains.
    "empties_pile": gettext_lazy("Moving the %(card)s empties a pile."),
    "turns_seen": gettext_lazy("Moving the %(card)s turns up the %(under)s, which you had seen."),
    "turns_last": gettext_lazy("Moving the %(card)s turns up the last hidden card in its pile."),
    "turns": gettext_lazy("Moving the %(card)s turns up one of the hidden cards in its pile."),
    "frees": gettext_lazy("Moving the %(card)s frees the %(under)s to go home."),
    "uncovers_for": gettext_lazy(
        "Moving the %(card)s uncovers the %(under)s for the %(follower)s."
    ),
    "uncovers": gettext_lazy("Moving the %(card)s uncovers the %(under)s."),
    # What the worse choice costs.
    "impasse": gettext_lazy("After the worse move, no useful move is left."),
    "wrong_card": gettext_lazy("The %(rival)s needs the %(covered)s more than the %(card)s does."),
    "wrong_filler": gettext_lazy(
        "The %(rival)s needs the only empty pile more than the %(card)s does."
    ),
    "covers": gettext_lazy("The %(card)s covers the %(covered)s before it can go home."),
    "home": gettext_lazy(
        "The %(card)s goes home while the %(rival)s may still need to build on it."
    ),
    "buries": gettext_lazy(
        "After the %(card)s moves, the %(rival)s lies under the %(parent)s, its only place."
    ),
    "space": gettext_lazy("The %(card)s fills the only empty pile."),
    "place": gettext_lazy("The %(card)s covers the %(covered)s, which the %(rival)s may need."),
    "place_other_home": (
        gettext_lazy(
            "The %(card)s covers the %(covered)s, which the %(rival)s may need, as the "
            "%(other)s has gone home."
        )
    ),
    "place_other_hidden": (
        gettext_lazy(
            "The %(card)s covers the %(covered)s, which the %(rival)s may need, as the "
            "%(other)s is face down."
        )
    ),
    "could_wait": gettext_lazy(
        "The %(card)s can wait, since it can still move there after the %(rival)s has moved."
    ),
    "no_card": gettext_lazy("Moving the %(card)s turns up no card."),
    "uncovers_other": gettext_lazy("Moving the %(card)s uncovers the %(under)s instead."),
}


class Reason(TypedDict):
    kind: str
    cards: dict[str, Card]


def _reason(kind: str, **cards: Card) -> Reason:
    return Reason(kind=kind, cards=cards)


def sentence(reason: Reason) -> str:
    faces = {name: card_sign(card) for name, card in reason["cards"].items()}
    return str(SENTENCES[reason["kind"]]) % faces


def explain(sight: Sight, better: Sequence[Move], played: Move) -> str:
    reasons = gain(sight, better), cost(sight, better, [played])
    return " ".join(sentence(reason) for reason in reasons if reason)


def gain(sight: Sight, choice: Sequence[Move]) -> Reason:
    position, move = _ready(sight.position, choice), choice[-1]
    source, height = locate(position, move.card)
    if height == 0:
        return _reason("empties_pile", card=move.card)
    under = position.piles[source][height - 1]
    if under in sight.seen:
        return _reason("turns_seen", card=move.card, under=under)
    if _turns_a_card(position, move):
        return _reason("turns" if height > 1 else "turns_last", card=move.card)
    after = play(position, move)
    if can_go_home(after, under):
        return _reason("frees", card=move.card, under=under)
    for follower in legal_moves(after):
        if follower.target == source:
            return _reason("uncovers_for", card=move.card, under=under, follower=follower.card)
    return _reason("uncovers", card=move.card, under=under)


def cost(sight: Sight, better: Sequence[Move], worse: Sequence[Move]) -> Reason | None:
    """The most telling thing that can be held against the worse choice, if there is any."""
    return next(_differences(sight.position, better, worse), None)


def _ready(position: Position, choice: Sequence[Move]) -> Position:
    """The position in which a choice's last move is made."""
    for move in choice[:-1]:
        position = play(position, move)
    return position


def _differences(
    start: Position, better: Sequence[Move], worse: Sequence[Move]
) -> Iterator[Reason]:
    position, played = _ready(start, worse), worse[-1]
    ready, best = _ready(start, better), better[-1]
    shared = dict(_costs(ready, best))
    costs = {name: reason for name, reason in _costs(position, played) if name not in shared}
    card, covered = played.card, _covered_by(position, played)
    if "impasse" in costs:
        yield costs["impasse"]
    if card != best.card:
        if covered and covered == _covered_by(ready, best):
            yield _reason("wrong_card", card=card, covered=covered, rival=best.card)
        if _fills_last_space(position, played) and _fills_last_space(ready, best):
            yield _reason("wrong_filler", card=card, rival=best.card)
    if covered and best == Move(covered, FOUNDATION):
        yield _reason("covers", card=card, covered=covered)
    yield from (costs[name] for name in ("buries", "home", "space", "place") if name in costs)
    if len(better) == len(worse) == 1 and _can_follow(position, best, played):
        yield _reason("could_wait", card=card, rival=best.card)
    if "no card" in costs:
        yield costs["no card"]
    source, height = locate(position, card)
    if height and card != best.card and not _turns_a_card(position, played):
        yield _reason("uncovers_other", card=card, under=position.piles[source][height - 1])


def _costs(position: Position, move: Move) -> Iterator[tuple[str, Reason]]:
    """Each drawback that a move has, by a name under which two moves may share it."""
    card, children = move.card, position.variant.children
    # What can be done once a card has turned up depends on that card.
    if not _turns_a_card(position, move):
        if isinstance(way_forward(play(position, move)), Impasse):
            yield "impasse", _reason("impasse")
        if any(position.face_down):
            yield "no card", _reason("no_card", card=card)
    if _fills_last_space(position, move):
        yield "space", _reason("space", card=card)
    if position.variant.by_suit and move.target != FOUNDATION:
        source, height = locate(position, card)
        face_up = position.piles[move.target][position.face_down[move.target] :]
        for parent in position.piles[source][height:]:
            for child in set(children[parent]).intersection(face_up):
                yield "buries", _reason("buries", card=card, rival=child, parent=parent)
    used = card if move.target == FOUNDATION else _covered_by(position, move)
    others = (child for child in children[used] if child != card) if used else ()
    rival = next((child for child in others if _needs_a_place(position, child)), None)
    if used and rival and move.target == FOUNDATION:
        yield "home", _reason("home", card=card, rival=rival)
    elif used and rival:
        yield "place", _rivalry(position, card, used, rival)


def _rivalry(position: Position, card: Card, covered: Card, rival: Card) -> Reason:
    children = position.variant.children
    other = next(each for each in children if rival in children[each] and each != covered)
    if other in position.face_up_places():
        return _reason("place", card=card, covered=covered, rival=rival)
    kind = "place_other_hidden" if position.holds(other) else "place_other_home"
    return _reason(kind, card=card, covered=covered, rival=rival, other=other)


def _fills_last_space(position: Position, move: Move) -> bool:
    is_to_space = move.target != FOUNDATION and not position.piles[move.target]
    return is_to_space and all(play(position, move).piles)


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
