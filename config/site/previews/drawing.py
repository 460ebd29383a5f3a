"""Sets a preview's words on its background."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from config.site.identity import logos
from config.site.identity.models import Identity
from config.site.pages.summary import Picture
from config.site.previews.lettering import SANS, SERIF, drawable, fit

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
