"""From tables to positions that one deck can make."""

from collections.abc import Callable, Iterator

from games.deals.files.errors import DealFileError, TooLargeError
from games.deals.files.forms import FORMS, start_of_another_form
from games.deals.files.piles import Table
from games.deals.files.tables import read_tables
from games.deals.files.text import decode
from games.rules import DECK, Card, NotationError, Position, Variant, check_position
from games.rules.position import ALL_FACE_UP, DEALT_SIZES, dealt_face_down

MAX_DEALS = 10_000
MAX_CARDS_NAMED = 6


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
