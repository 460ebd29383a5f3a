"""Draws a preview, in fonts that come with the site, since a server may have none."""

import re
import unicodedata
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from config.site.identity import logos
from config.site.identity.models import Identity
from config.site.pages.summaries import Picture

FONTS = Path(__file__).with_name("fonts")
SANS, SERIF = "Inter-Medium.otf", "NotoSerif-Bold.ttf"
# The characters that both fonts have: Latin, Greek and Cyrillic.
COVERED = frozenset((FONTS / "characters.txt").read_text(encoding="utf-8"))
# For a text that needs any other character.
JAPANESE = "NotoSansCJKjp-Bold.otf"
COVERED_IN_JAPANESE = frozenset((FONTS / "characters-jp.txt").read_text(encoding="utf-8"))
# A line ends at a space, or in Japanese after any word: before a kanji or katakana that follows
# hiragana or a stop.
WORD_END = re.compile("(?<= )|(?<=[ぁ-ゖ、。])(?=[0-9A-Za-zァ-ヺ一-鿿「])")

ART = Path(__file__).with_name("art")
SIZE = (1200, 630)
LEFT, WIDTH = 72, 620
LOGO_TOP, LOGO_SIDE = 60, 68
# The words are centred on this height, with this much between the blocks.
MIDDLE, GAP = 340, 16
LINE_HEIGHT = 1.2
PAPER, GOLD, MIST = "#f8f5ec", "#f0c060", "#d5deec"


class Style(NamedTuple):
    face: str
    sizes: range
    lines: int
    colour: str


NAME = Style(SERIF, range(40, 23, -4), 1, PAPER)
EYEBROW = Style(SANS, range(34, 23, -2), 1, GOLD)
HEADLINE = Style(SERIF, range(92, 43, -8), 2, PAPER)
DETAIL = Style(SANS, range(36, 25, -2), 3, MIST)


def draw(identity: Identity, picture: Picture) -> bytes:
    canvas = Image.open(ART / f"{picture.art}.webp").convert("RGB")
    logo = logos.picture_of(identity) if identity.logo_digest else Image.open(ART / "logo.png")
    logo = logo.resize((LOGO_SIDE, LOGO_SIDE), Image.Resampling.LANCZOS)
    canvas.paste(logo, (LEFT, LOGO_TOP), logo)
    pen = ImageDraw.Draw(canvas)

    if picture.headline != identity.name:
        indent = LOGO_SIDE + 20
        font, lines = fit(drawable(identity.name), NAME.face, NAME.sizes, WIDTH - indent, 1)
        place = LEFT + indent, LOGO_TOP + LOGO_SIDE / 2
        pen.text(place, "".join(lines), NAME.colour, font, "lm")

    texts = (
        (drawable(picture.eyebrow), EYEBROW),
        (drawable(picture.headline) or picture.plain_headline, HEADLINE),
        (drawable(picture.detail), DETAIL),
    )
    blocks = [
        (*fit(text, style.face, style.sizes, WIDTH, style.lines), style.colour)
        for text, style in texts
        if text
    ]
    height = sum(font.size * LINE_HEIGHT * len(lines) + GAP for font, lines, _ in blocks) - GAP
    top = MIDDLE - height / 2
    for font, lines, colour in blocks:
        for line in lines:
            pen.text((LEFT, top + font.size * LINE_HEIGHT / 2), line, colour, font, "lm")
            top += font.size * LINE_HEIGHT
        top += GAP

    file = BytesIO()
    canvas.save(file, "JPEG", quality=90, subsampling="4:4:4")
    return file.getvalue()


def drawable(text: str) -> str:
    """The text without its emoji, or nothing if it has a letter that the fonts lack."""
    text = unicodedata.normalize("NFC", text)
    letters = set(filter(str.isalnum, text))
    for covered in (COVERED, COVERED_IN_JAPANESE):
        if letters <= covered:
            return "".join(char for char in text if char in covered).strip()
    return ""


def fit(
    text: str, face: str, sizes: range, width: int, max_lines: int
) -> tuple[ImageFont.FreeTypeFont, list[str]]:
    """The first size at which whole words fit. Failing that, the last, with words broken."""
    face = face if COVERED.issuperset(text) else JAPANESE
    for size in sizes:
        font = ImageFont.truetype(FONTS / face, size)
        lines = _wrap(WORD_END.split(text), font, width)
        if len(lines) <= max_lines and all(font.getlength(line) <= width for line in lines):
            return font, lines
    lines = _wrap(list(text), font, width - size)
    if len(lines) > max_lines:
        lines[max_lines - 1 :] = [lines[max_lines - 1] + "…"]
    return font, lines


def _wrap(pieces: list[str], font: ImageFont.FreeTypeFont, width: int) -> list[str]:
    lines = pieces[:1]
    for piece in pieces[1:]:
        if font.getlength((lines[-1] + piece).rstrip()) <= width:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]
