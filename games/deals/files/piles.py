"""From a pile's words to its cards."""

from dataclasses import dataclass

from games.deals.files.errors import DealFileError
from games.deals.files.rows import Words, read_card
from games.rules import Card
from games.rules.notation import quoted


@dataclass(frozen=True)
class WrittenPile:
    line: int
    cards: tuple[Card, ...]
    face_down: int


Table = list[WrittenPile]


def read_pile(words: Words, number: int, line: int) -> WrittenPile:
    if words == ["-"]:
        return WrittenPile(line, (), 0)
    if words in ([], ["|"]):
        raise DealFileError(f"Pile {number} is blank. Write an empty pile as -.", line)
    if words.count("|") > 1:
        raise DealFileError(f"Pile {number} has more than one |.", line)
    cards: list[Card] = []
    face_down = 0
    for word in words:
        if word == "|":
            face_down = len(cards)
            continue
        card = read_card(word)
        if card is None:
            raise not_a_card(word, number, line)
        if word[0] == "<":
            if face_down < len(cards):
                raise DealFileError(f"{card} is face down on a face-up card.", line)
            face_down += 1
        cards.append(card)
    return WrittenPile(line, tuple(cards), face_down)


def not_a_card(word: str, pile_number: int, line: int) -> DealFileError:
    return DealFileError(f"{quoted(word)} in pile {pile_number} is not a card such as TH.", line)
