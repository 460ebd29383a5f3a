"""Checks a caller's position and turns it into a board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solver.board import Board


@dataclass(frozen=True)
class Rules:
    """The solver's set-up for a variant. A test checks it against the variant's row in `games`."""

    wraps: bool = False  # Kings build on Aces, and there are no foundations
    any_card_fills: bool = False
    by_suit: bool = False  # argued only for a game with neither flag above
    # Only for a variant with face-down cards: the least share of wins for each grade, gentlest
    # first. The grading player wins nearly every face-up deal, so those have no grades.
    least_shares: tuple[float, ...] = ()

    @property
    def hides_cards(self) -> bool:
        return bool(self.least_shares)


RULES = {
    "kings": Rules(wraps=True, least_shares=(0.25, 0.08, 0.01, 0.0)),
    "hard": Rules(least_shares=(0.7, 0.35, 0.08, 0.0)),
    "medium": Rules(),
    "easy": Rules(any_card_fills=True),
    "russian": Rules(by_suit=True, least_shares=(0.9, 0.45, 0.1, 0.0)),
}
RANKS = "A23456789TJQK"
SUITS = "CDSH"
NUMBERS = {
    rank + suit: 16 * lane + step
    for lane, suit in enumerate(SUITS)
    for step, rank in enumerate(RANKS)
}
NAMES = {number: name for name, number in NUMBERS.items()}
TARGETS = "1234567F"


def read_board(variant: str, piles: Sequence[Sequence[str]], face_down: Sequence[int]) -> Board:
    """The board for a position. Raises ValueError for one that no table could show."""
    if variant not in RULES:
        raise ValueError(f"Unknown variant {variant!r}.")
    if len(piles) != 7 or len(face_down) != 7:
        raise ValueError("A position has seven piles, and a face-down count for each.")
    rules = RULES[variant]
    _check_cards(rules, [card for pile in piles for card in pile])
    for number, (pile, hidden) in enumerate(zip(piles, face_down, strict=True), 1):
        most = max(len(pile) - 1, 0) if rules.hides_cards else 0
        if not isinstance(hidden, int) or not 0 <= hidden <= most:
            raise ValueError(f"Pile {number} cannot have {hidden!r} face-down cards in {variant}.")
    numbered = [[NUMBERS[card] for card in pile] for pile in piles]
    return Board(numbered, face_down, rules.wraps, rules.any_card_fills, rules.by_suit)


def move_names(moves: Iterable[tuple[int, int]]) -> tuple[str, ...]:
    """Cards and piles as text, such as "9S-6"."""
    return tuple(f"{NAMES[card]}-{TARGETS[target]}" for card, target in moves)


def _check_cards(rules: Rules, cards: Sequence[str]) -> None:
    present: set[str] = set()
    for card in cards:
        if not isinstance(card, str) or card not in NUMBERS:
            raise ValueError(f"Unknown card {card!r}.")
        if card in present:
            raise ValueError(f"{card} is in the position twice.")
        present.add(card)
    for card, number in NUMBERS.items():
        if card not in present and (rules.wraps or NAMES.get(number - 1) in present):
            raise ValueError(f"{card} is missing, and cannot be on a foundation.")
