"""Checks the lines that people type, and writes numbers for people to read."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

# Control codes, line breaks, and the marks that reorder the text around a name.
UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Unicode files these as letters or symbols, but they draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"


def validate_line(text: str) -> None:
    if UNFIT.search(text):
        raise ValidationError(gettext("This must be one line, with no control characters."))
    if not any(map(_is_visible, text)):
        raise ValidationError(gettext("This needs a character that can be seen."))


def isolate(name: str) -> str:
    """The name, fit to put in a sentence. A right-to-left one would reorder the text beside it."""
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def _is_visible(character: str) -> bool:
    """Whether it draws something by itself, as marks, spaces and format codes do not."""
    category = unicodedata.category(character)
    # An emoji newer than Python's tables is unassigned there.
    is_new_emoji = category == "Cn" and "\U0001f000" <= character <= "\U0001faff"
    return is_new_emoji or (category[0] in "LNPS" and character not in BLANKS)


def duration(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
