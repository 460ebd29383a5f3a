"""Turns a position's odds into a puzzle's choices, and finds the one that an answer makes."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from config.base.errors import ApiError
from games.engine import Odds
from games.models import in_words
from games.puzzles.models import RIGHT_WITHIN, Puzzle, StoredChoice
from games.reviews.explanations import cost, gain
from games.rules import (
    FOUNDATION,
    Card,
    IllegalMoveError,
    Move,
    Position,
    legal_moves,
    makes_progress,
    parse_move,
    play,
)
from games.rules.position import Pile, Sight

# A position whose shuffles lead to more than this many others makes no puzzle.
MOST_ARRANGEMENTS = 400

Effect = tuple[Card, str]
"""The card that makes progress, and where it goes: a card, "home" or "empty"."""


def gaps(odds: Odds) -> list[float]:
    """How far each choice is behind the best. Rounded, so that 60 in 400 is always 0.15."""
    return [round(odds.choices[0].share - choice.share, 9) for choice in odds.choices]


def stored_choices(position: Position, odds: Odds) -> list[StoredChoice] | None:
    """None if a player could reach a position that these odds do not cover."""
    if not _are_complete(position, {effect_of(position, each.moves) for each in odds.choices}):
        return None
    sight, best = Sight(position), odds.choices[0].moves
    return [
        StoredChoice(
            moves=[str(move) for move in choice.moves],
            odds=round(choice.share, 4),
            reason=(cost(sight, best, choice.moves) or gain(sight, best))
            if gap > RIGHT_WITHIN
            else None,
        )
        for choice, gap in zip(odds.choices, gaps(odds), strict=True)
    ]


def choice_made(puzzle: Puzzle, moves: Sequence[Move]) -> StoredChoice:
    """Raises ApiError unless the moves are legal, and the last alone makes progress."""
    position = start = puzzle.start
    for number, move in enumerate(moves, 1):
        try:
            after = play(position, move)
        except IllegalMoveError as error:
            raise ApiError("illegal_move", in_words(error), index=number - 1) from None
        # Checked before the next move is, which could otherwise test what card turned up.
        if makes_progress(position, move):
            if number < len(moves):
                detail = gettext("%(move)s makes progress, so the answer must end there.") % {
                    "move": move
                }
                raise ApiError("answer_too_long", detail, index=number)
            effect = _effect(position, move)
            return next(
                choice
                for choice in puzzle.stored_choices
                if effect_of(start, [parse_move(text) for text in choice["moves"]]) == effect
            )
        position = after
    raise ApiError(
        "answer_unfinished", gettext("An answer must end with a move that makes progress.")
    )


def effect_of(position: Position, choice: Sequence[Move]) -> Effect:
    for move in choice[:-1]:
        position = play(position, move)
    return _effect(position, choice[-1])


def _effect(position: Position, move: Move) -> Effect:
    if move.target == FOUNDATION:
        return move.card, "home"
    pile = position.piles[move.target]
    return move.card, pile[-1] if pile else "empty"


def _are_complete(start: Position, effects: set[Effect]) -> bool:
    """Whether every answer has one of these effects, and those with the same have the same odds.

    They have if the positions that they reach differ only by shuffles.
    """
    unseen = Sight(start).unseen
    alike: dict[Effect, set[frozenset[Pile]]] = {}
    for count, position in enumerate(_shuffled(start, unseen)):
        if count == MOST_ARRANGEMENTS:
            return False
        for move in legal_moves(position):
            if not makes_progress(position, move):
                continue
            effect, after = _effect(position, move), play(position, move)
            if frozenset(after.piles) in alike.setdefault(effect, set()):
                continue
            if alike[effect] and not _joins(after, unseen, alike[effect]):
                return False
            alike[effect].add(frozenset(after.piles))
    return alike.keys() == effects


def _joins(position: Position, unseen: frozenset[Card], known: set[frozenset[Pile]]) -> bool:
    nearest = zip(range(MOST_ARRANGEMENTS), _shuffled(position, unseen), strict=False)
    return any(frozenset(each.piles) in known for _, each in nearest)


def _shuffled(start: Position, unseen: frozenset[Card]) -> Iterator[Position]:
    """Each position that shuffles reach without using a card of `unseen`, the nearest first."""
    queue, known = [start], {frozenset(start.piles)}
    for position in queue:
        yield position
        for move in legal_moves(position):
            if unseen.isdisjoint(_effect(position, move)) and not makes_progress(position, move):
                after = play(position, move)
                if frozenset(after.piles) not in known:
                    known.add(frozenset(after.piles))
                    queue.append(after)
