"""The site's logo, the icons made from it, and the web app manifest that lists them."""

import base64
import hashlib
from io import BytesIO
from typing import IO, NamedTuple

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.templatetags.static import static
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageDraw, ImageOps

from accounts.access import use_account_language
from config.base.languages import language_in_use
from config.site.identity.models import DEFAULT_NAME, Identity, current

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_BYTES = 2 * 1024 * 1024
MAX_SIDE = 4096
SIDE = 512
YEAR_SECONDS = 365 * 24 * 3600
TOO_LARGE = f"A logo may be at most {MAX_SIDE:,} pixels wide and high."
# Part of an icon's address, which browsers keep for a year. Raise it when icons are drawn anew.
ICON_VERSION = 2
WHITE, NIGHT = "#ffffff", "#0b1424"
# Shades of grey, from 0 to 255, that are hard to see on the dark theme or on the light one.
TOO_DARK, TOO_LIGHT = range(70), range(200, 256)


class Icon(NamedTuple):
    side: int
    # How much of it the logo fills, where phones cut the corners and paint transparency black.
    share: float = 1


ICONS = {
    "icon-192": Icon(192),
    "icon-512": Icon(512),
    "icon-maskable": Icon(512, 0.6),
    "apple-touch-icon": Icon(180, 0.8),
}
MANIFEST_PURPOSES = {"icon-192": "any", "icon-512": "any", "icon-maskable": "maskable"}


def reencode(file: IO[bytes]) -> bytes:
    """A square PNG with nothing of the file but its pixels. Raises ValidationError."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValidationError(f"A logo may be at most {MAX_BYTES >> 20} MB.")
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as upload:
            if max(upload.size) > MAX_SIDE:
                raise ValidationError(TOO_LARGE)
            picture = _in_eight_bits(ImageOps.exif_transpose(upload))
        return _png(_centred(picture, Icon(SIDE)))
    except Image.DecompressionBombError:
        raise ValidationError(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError("That is not a whole PNG, JPEG, WebP or GIF picture.") from None


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    # Pillow would cut 16-bit grey off at 255, which makes it white.
    wide, levels, clear = picture.convert("I"), range(2**16), picture.info.get("transparency")
    grey = wide.point([level >> 8 for level in levels], "L")
    alpha = wide.point([0 if level == clear else 255 for level in levels], "L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))


def stored_fields(png: bytes) -> dict[str, str]:
    digest = hashlib.sha256(png).hexdigest()[:16]
    return {"logo": base64.b64encode(png).decode(), "logo_digest": digest}


def picture_of(identity: Identity) -> Image.Image:
    """The logo of an identity that has one, made to show on light and dark backgrounds."""
    return _drawn(identity, Icon(SIDE))


def _version(identity: Identity) -> str:
    return f"{identity.logo_digest}-{ICON_VERSION}"


def icon_url(identity: Identity, name: str) -> str:
    if identity.logo_digest:
        return f"/icons/{name}.png?v={_version(identity)}"
    return static(f"app/{name}.png")


def logo_url(identity: Identity) -> str:
    return icon_url(identity, "icon-192") if identity.logo_digest else static("app/favicon.svg")


@require_safe
def icon(request: HttpRequest, name: str) -> HttpResponse:
    if name not in ICONS:
        raise Http404
    identity = current()
    if not identity.logo_digest or request.GET.get("v") != _version(identity):
        return HttpResponseRedirect(icon_url(identity, name))
    png = cache.get_or_set(
        f"icon:{name}:{_version(identity)}", lambda: _png(_drawn(identity, ICONS[name])), None
    )
    response = HttpResponse(png, content_type="image/png")
    patch_cache_control(response, public=True, max_age=YEAR_SECONDS, immutable=True)
    return response


def _drawn(identity: Identity, icon: Icon) -> Image.Image:
    logo = Image.open(BytesIO(base64.b64decode(identity.logo)))
    colour = _backing_colour(logo)
    if icon.share < 1:
        return _centred(logo, icon, colour or WHITE)
    if not colour:
        return _centred(logo, icon)
    backed = _centred(logo, Icon(SIDE, 0.8), colour)
    outline = Image.new("L", backed.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, SIDE, SIDE), SIDE // 5, 255)
    backed.putalpha(outline)
    return _centred(backed, icon)


def _backing_colour(logo: Image.Image) -> str | None:
    """What to put behind a logo that would be lost on the light theme or on the dark one."""
    solid = logo.getchannel("A").point(lambda alpha: 255 * (alpha >= 128))
    counts = logo.convert("L").histogram(solid)
    dark, light = (sum(counts[shade] for shade in shades) for shades in (TOO_DARK, TOO_LIGHT))
    left, top, right, bottom = solid.getbbox() or (0, 0, 0, 0)
    # A rectangle or a disc is its own background, so any mark on it is enough.
    is_filled = sum(counts) >= 0.75 * (right - left) * (bottom - top)
    if max(dark, light) <= sum(counts) * (0.98 if is_filled else 0.25):
        return None
    return WHITE if dark > light else NIGHT


def _centred(picture: Image.Image, icon: Icon, background: str = "#0000") -> Image.Image:
    inner = round(icon.side * icon.share)
    width, height = (max(1, side * inner // max(picture.size)) for side in picture.size)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    square = Image.new("RGBA", (icon.side, icon.side), background)
    corner = (icon.side - width) // 2, (icon.side - height) // 2
    square.alpha_composite(fitted, corner)
    return square


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> JsonResponse:
    use_account_language(request)
    identity = current()
    icons = [
        {
            "src": icon_url(identity, name),
            "sizes": f"{ICONS[name].side}x{ICONS[name].side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, purpose in MANIFEST_PURPOSES.items()
    ]
    fields = {
        "id": "/",
        "name": gettext("Yukon Solitaire") if identity.name == DEFAULT_NAME else identity.name,
        "short_name": identity.name,
        "description": identity.description,
        "lang": language_in_use(),
        "categories": ["games"],
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")
