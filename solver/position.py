"""Checks a caller's position and turns it into a board."""

from collections.abc import Iterable, Sequence

from solver.board import Board

VARIANTS = ("kings", "hard", "medium", "easy")
HIDING_VARIANTS = ("kings", "hard")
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
    if variant not in VARIANTS:
        raise ValueError(f"Unknown variant {variant!r}.")
    if len(piles) != 7 or len(face_down) != 7:
        raise ValueError("A position has seven piles, and a face-down count for each.")
    _check_cards(variant, [card for pile in piles for card in pile])
    for number, (pile, hidden) in enumerate(zip(piles, face_down, strict=True), 1):
        most = max(len(pile) - 1, 0) if variant in HIDING_VARIANTS else 0
        if not isinstance(hidden, int) or not 0 <= hidden <= most:
            raise ValueError(f"Pile {number} cannot have {hidden!r} face-down cards in {variant}.")
    numbered = [[NUMBERS[card] for card in pile] for pile in piles]
    return Board(numbered, face_down, wraps=variant == "kings", relaxed=variant == "easy")


def move_names(moves: Iterable[tuple[int, int]]) -> tuple[str, ...]:
    """Cards and piles as text, such as "9S-6"."""
    return tuple(f"{NAMES[card]}-{TARGETS[target]}" for card, target in moves)


def _check_cards(variant: str, cards: Sequence[str]) -> None:
    present: set[str] = set()
    for card in cards:
        if not isinstance(card, str) or card not in NUMBERS:
            raise ValueError(f"Unknown card {card!r}.")
        if card in present:
            raise ValueError(f"{card} is in the position twice.")
        present.add(card)
    for card, number in NUMBERS.items():
        if card not in present and (variant == "kings" or NAMES.get(number - 1) in present):
            raise ValueError(f"{card} is missing, and cannot be on a foundation.")
