"""From tables to positions that one deck can make."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from games.deals.files.columns import FORMS
from games.deals.files.rows import (
    BLANK_OR_COMMENT,
    MAX_CHARACTERS,
    Table,
    plain,
    read_card,
    read_header,
)
from games.deals.files.tables import SAVED_GAME, read_tables
from games.deals.files.text import DealFileError, TooLargeError, decode, numbered_lines
from games.rules import DECK, Card, NotationError, Position, Variant, check_position
from games.rules.position import ALL_FACE_UP, DEALT_SIZES, PILE_COUNT, dealt_face_down

MAX_DEALS = 10_000
MAX_CARDS_NAMED = 6

# XML, HTML, JSON, RTF and PDF.
OTHER_FORMAT = re.compile(r'\s*+(?:<[?!]|<[a-z]{3}|\{|\[\s*+[\[{"]|%PDF)', re.IGNORECASE)
NAME = re.compile(r"[\w♠-♧]+")
LINES_TO_SEE = 60


def read_positions(variant: Variant, content: bytes) -> list[Position]:
    """Positions from any stage of a game. Only marked cards are face down."""
    return _read_all(variant, content, _as_position)


def read_deals(variant: Variant, content: bytes) -> list[Position]:
    """Whole deals. Where no card is marked, the variant says which are face down."""
    return _read_all(variant, content, _as_deal)


def _read_all(
    variant: Variant, content: bytes, convert: Callable[[Variant, Table], Position]
) -> list[Position]:
    text = decode(content)
    positions: list[Position] = []
    try:
        for table in read_tables(text):
            if len(positions) == MAX_DEALS:
                limit = f"A file may hold at most {MAX_DEALS:,} deals. Split it here."
                raise TooLargeError(limit, table[0].line)
            positions.append(convert(variant, table))
    except TooLargeError:
        raise
    except DealFileError:
        if line := start_of_another_form(text):
            raise DealFileError(FORMS, line) from None
        raise
    if not positions:
        raise DealFileError("There is no deal in this file.")
    return positions


def _as_position(variant: Variant, table: Table) -> Position:
    marked = tuple(pile.face_down for pile in table) if variant.hides_cards else ALL_FACE_UP
    position = Position(variant, tuple(pile.cards for pile in table), marked)
    try:
        check_position(position)
    except NotationError as error:
        line, _ = next(_doubled_cards(table), (table[0].line, ""))
        raise DealFileError(str(error), line) from None
    return position


def _as_deal(variant: Variant, table: Table) -> Position:
    faults = [*_wrong_sizes(table), *_doubled_cards(table)][:3]
    if faults:
        line = faults[0][0]
        causes = [cause if at == line else f"{cause} (line {at})" for at, cause in faults]
        raise DealFileError("; ".join([*causes, *_missing_cards(table)]) + ".", line)
    face_down = dealt_face_down(variant)
    if variant.hides_cards and any(pile.face_down for pile in table):
        for number, (pile, dealt) in enumerate(zip(table, face_down, strict=True), 1):
            if pile.face_down != dealt:
                cause = f"Pile {number} is dealt with {dealt} face down, not {pile.face_down}."
                raise DealFileError(cause, pile.line)
    return Position(variant, tuple(pile.cards for pile in table), face_down)


def _wrong_sizes(table: Table) -> Iterator[tuple[int, str]]:
    for number, (pile, size) in enumerate(zip(table, DEALT_SIZES, strict=True), 1):
        if len(pile.cards) != size:
            cards = "card" if size == 1 else "cards"
            yield pile.line, f"Pile {number} needs {size} {cards} and has {len(pile.cards)}"


def _doubled_cards(table: Table) -> Iterator[tuple[int, str]]:
    first_lines: dict[Card, int] = {}
    for pile in table:
        for card in pile.cards:
            if card in first_lines:
                other = first_lines[card]
                where = "" if other == pile.line else f", first on line {other}"
                yield pile.line, f"{card} appears twice{where}"
            first_lines.setdefault(card, pile.line)


def _missing_cards(table: Table) -> Iterator[str]:
    present = {card for pile in table for card in pile.cards}
    missing = [card for card in DECK if card not in present]
    if missing:
        more = len(missing) - MAX_CARDS_NAMED
        names = ", ".join(missing[:MAX_CARDS_NAMED]) + (f" and {more} more" if more > 0 else "")
        yield f"{names} {'is' if len(missing) == 1 else 'are'} missing"


def start_of_another_form(text: str) -> int | None:
    """The first line of a file that is in another format or layout, or has no sign of a deal."""
    if SAVED_GAME.match(text):
        return None
    lines = (each for each in numbered_lines(text) if not BLANK_OR_COMMENT.match(each[1]))
    start = list(islice(lines, LINES_TO_SEE))
    seen = [plain(line[:MAX_CHARACTERS]) for _, line in start]
    is_other = OTHER_FORMAT.match(text) or not any(map(_is_cards, seen)) or _is_other_layout(seen)
    return start[0][0] if start and is_other else None


def _is_other_layout(lines: list[str]) -> bool:
    """Whether the lines begin with a whole deck that is not in seven piles, as Klondike's is."""
    cards: list[Card] = []
    sizes: list[int] = []
    for line in lines:
        found = list(filter(None, map(read_card, NAME.findall(line.partition("#")[0]))))
        if read_header(line) or (found and "/" in line):
            return False
        if found or line.strip(" \t\n,;") == "-":
            cards += found
            sizes.append(len(found))
        if len(cards) >= len(DECK):
            break
    if sorted(cards) != sorted(DECK):
        return False
    # Ours, with a fault such as a line that was broken in two.
    is_nearly_dealt = len(set(sizes) & set(DEALT_SIZES)) > PILE_COUNT / 2
    return not (is_nearly_dealt or PILE_COUNT in (len(sizes), sizes[0]))


def _is_cards(line: str) -> bool:
    names = NAME.findall(line)
    cards = sum(1 for name in names if read_card(name))
    return cards >= 7 or cards > len(names) / 2 or line.count("/") == 6
