"""Marks a move by the odds that it gave up against the best choice."""

from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from games.rules import FOUNDATION, Card, Move, Position
from games.solving import Choice, Odds

SLIP_FROM = 0.05
BLUNDER_FROM = 0.15
# A difference of fewer standard errors than this may be the luck of the sample.
STANDARD_ERRORS = 2
FEWEST_WORLDS = 30


class Mark(StrEnum):
    BEST = "best"
    FINE = "fine"
    SLIP = "slip"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Judgement:
    played: Choice
    best: Choice
    given_up: float
    """0 unless it is beyond the sampling error."""
    at_stake: float
    """What a choice made at random would give up, on average. 0 if there was no real choice."""

    @property
    def mark(self) -> Mark:
        if self.given_up >= BLUNDER_FROM:
            return Mark.BLUNDER
        if self.given_up >= SLIP_FROM:
            return Mark.SLIP
        return Mark.FINE if self.given_up else Mark.BEST


def judge(odds: Odds, position: Position, move: Move) -> Judgement | None:
    """None for a shuffle, and where too few worlds were settled to tell."""
    if not odds.exact and odds.samples - odds.unsettled < FEWEST_WORLDS:
        return None
    direct = (choice for choice in odds.choices if len(choice.moves) == 1)
    effect = _effect(position, move)
    played = next((each for each in direct if _effect(position, each.moves[0]) == effect), None)
    if played is None:
        return None
    at_stake = fmean(_given_up(odds, choice) for choice in odds.choices)
    return Judgement(played, odds.choices[0], _given_up(odds, played), at_stake)


def _given_up(odds: Odds, choice: Choice) -> float:
    best = odds.choices[0]
    # Rounded, so that 30 worlds in 200 are 0.15 whichever two shares they lie between.
    difference = round(best.share - choice.share, 9)
    return difference if difference > STANDARD_ERRORS * odds.error(best, choice) else 0.0


def _effect(position: Position, move: Move) -> tuple[Card, int | None]:
    """One empty pile is as good as another."""
    is_empty = move.target != FOUNDATION and not position.piles[move.target]
    return move.card, None if is_empty else move.target
