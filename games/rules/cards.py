"""A card is its two-letter name, such as "TH"."""

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
FACE_DOWN = "??"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


def rank_of(card: Card) -> int:
    """0 for an Ace, 12 for a King."""
    return RANKS.index(card[0])


def is_red(card: Card) -> bool:
    """Whether the card is a diamond or a heart."""
    return card[1] in "DH"


def is_king(card: Card) -> bool:
    """Whether the card is a King."""
    return card[0] == "K"


def face_of(card: Card) -> str:
    """The card as people write it, such as 10♥."""
    return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]


def previous_in_suit(card: Card) -> Card | None:
    """The card that must go home before this one, or None for an Ace.

    >>> previous_in_suit("JH")
    'TH'
    """
    rank = rank_of(card)
    return RANKS[rank - 1] + card[1] if rank else None
