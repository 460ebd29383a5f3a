import json
from dataclasses import asdict, dataclass
from functools import cached_property

from games.rules.cards import DECK, RANKS, Card, is_king, is_red, rank_of


@dataclass(frozen=True, eq=False)
class Variant:
    """All that differs between the games. `VARIANTS` holds each by its name."""

    name: str
    title: str
    hides_cards: bool = False
    has_foundations: bool = True
    king_builds_on_ace: bool = False
    any_card_fills: bool = False
    by_suit: bool = False  # a card builds on its own suit, and not on the other colour
    tile: tuple[str, ...] = ()  # the piles pictured on the home page

    @cached_property
    def children(self) -> dict[Card, tuple[Card, ...]]:
        """For each card, the cards that build on it."""
        return {
            parent: tuple(card for card in DECK if self._follows(card, parent)) for parent in DECK
        }

    def builds_on(self, card: Card, parent: Card) -> bool:
        """Whether `card` may go on `parent`: one rank lower, and the other colour or its suit.

        >>> VARIANTS["hard"].builds_on("9S", "TH")
        True
        >>> VARIANTS["hard"].builds_on("KS", "AH"), VARIANTS["kings"].builds_on("KS", "AH")
        (False, True)
        >>> VARIANTS["russian"].builds_on("9S", "TH"), VARIANTS["russian"].builds_on("9S", "TS")
        (False, True)
        """
        return card in self.children[parent]

    def fills_empty_pile(self, card: Card) -> bool:
        """Whether the card may move to an empty pile."""
        return self.any_card_fills or is_king(card)

    def _follows(self, card: Card, parent: Card) -> bool:
        gap = rank_of(parent) - rank_of(card)
        wraps = self.king_builds_on_ace and gap == 1 - len(RANKS)
        matches = card[1] == parent[1] if self.by_suit else is_red(card) != is_red(parent)
        return matches and (gap == 1 or wraps)


VARIANTS = {
    variant.name: variant
    for variant in (
        Variant(
            "kings",
            "Yukon Kings",
            hides_cards=True,
            has_foundations=False,
            king_builds_on_ace=True,
            tile=("KS QH JC", "?? AC KH", "?? ?? TD"),
        ),
        Variant(
            "hard",
            "Classic Yukon",
            hides_cards=True,
            tile=("?? 9H 4S", "?? ?? TS", "?? 7D AC"),
        ),
        Variant(
            "medium",
            "Medium Yukon",
            tile=("5C JD 8S", "2H QC", "6S 3D 9H"),
        ),
        Variant(
            "easy",
            "Easy Yukon",
            any_card_fills=True,
            tile=("8D 7C 6H", "", "QS JH"),
        ),
        Variant(
            "russian",
            "Russian Solitaire",
            hides_cards=True,
            by_suit=True,
            tile=("?? 9H 8H", "?? ?? TS", "?? 7C 6C"),
        ),
    )
}


def variants_json() -> str:
    """The text of frontend/src/rules/variants.json, which `npm run api` writes."""
    rows = {name: asdict(variant) for name, variant in VARIANTS.items()}
    for row in rows.values():
        del row["name"], row["title"]
    return json.dumps(rows, indent=2)
