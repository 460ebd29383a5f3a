"""What a player knows of a position: its face-up cards, and any that an undo turned down again."""

from dataclasses import dataclass

from games.rules.cards import FACE_DOWN, Card
from games.rules.position import Position, pile_text


@dataclass(frozen=True, slots=True)
class Sight:
    """A position, and which of its face-down cards the player knows."""

    position: Position
    seen: frozenset[Card] = frozenset()
    """The face-down cards that have been face up."""

    def __str__(self) -> str:
        """The notation, with ?? for each unseen card."""
        unseen = self.unseen
        piles = (
            tuple(FACE_DOWN if card in unseen else card for card in pile)
            for pile in self.position.piles
        )
        return " / ".join(map(pile_text, piles, self.position.face_down))

    @property
    def unseen(self) -> frozenset[Card]:
        """The face-down cards that have never been face up."""
        return _face_down(self.position) - self.seen

    def at(self, position: Position) -> "Sight":
        """What the player knows after a move or an undo that leads to `position`."""
        if position.face_down == self.position.face_down:
            return Sight(position, self.seen)
        return Sight(position, _face_down(position) - self.unseen)


def _face_down(position: Position) -> frozenset[Card]:
    piles = zip(position.piles, position.face_down, strict=True)
    return frozenset(card for pile, count in piles for card in pile[:count])
