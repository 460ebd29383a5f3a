"""Fits text into a box, in fonts that come with the site, since a server may have none."""

import unicodedata
from pathlib import Path

from PIL import ImageFont

FONTS = Path(__file__).with_name("fonts")
SANS, SERIF = "Inter-Medium.otf", "NotoSerif-Bold.ttf"
# The characters that both fonts have: Latin, Greek and Cyrillic.
COVERED = frozenset((FONTS / "characters.txt").read_text(encoding="utf-8"))


def drawable(text: str) -> str:
    """The text without its emoji, or nothing if it has a letter that the fonts lack."""
    text = unicodedata.normalize("NFC", text)
    if any(char.isalnum() and char not in COVERED for char in text):
        return ""
    return "".join(char for char in text if char in COVERED).strip()


def fit(
    text: str, face: str, sizes: range, width: int, max_lines: int
) -> tuple[ImageFont.FreeTypeFont, list[str]]:
    """The first size at which whole words fit. Failing that, the last, with words broken."""
    for size in sizes:
        font = ImageFont.truetype(FONTS / face, size)
        lines = _wrap(text.split(" "), " ", font, width)
        if len(lines) <= max_lines and all(font.getlength(line) <= width for line in lines):
            return font, lines
    lines = _wrap(list(text), "", font, width - size)
    if len(lines) > max_lines:
        lines[max_lines - 1 :] = [lines[max_lines - 1] + "…"]
    return font, lines


def _wrap(pieces: list[str], joint: str, font: ImageFont.FreeTypeFont, width: int) -> list[str]:
    lines = pieces[:1]
    for piece in pieces[1:]:
        if font.getlength(lines[-1] + joint + piece) <= width:
            lines[-1] += joint + piece
        else:
            lines.append(piece)
    return lines
