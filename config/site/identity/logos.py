"""Re-encodes an uploaded logo, and serves it at the size of each icon."""

import base64
import hashlib
from io import BytesIO
from typing import IO, NamedTuple

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.templatetags.static import static
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from PIL import Image, ImageOps

from config.site.identity.models import Identity, current

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_BYTES = 2 * 1024 * 1024
MAX_SIDE = 4096
SIDE = 512
YEAR_SECONDS = 365 * 24 * 3600
TOO_LARGE = f"A logo may be at most {MAX_SIDE:,} pixels wide and high."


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


def reencode(file: IO[bytes]) -> bytes:
    """A square PNG with nothing of the file but its pixels. Raises ValidationError."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValidationError(f"A logo may be at most {MAX_BYTES >> 20} MB.")
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as upload:
            if max(upload.size) > MAX_SIDE:
                raise ValidationError(TOO_LARGE)
            picture = ImageOps.exif_transpose(upload).convert("RGBA")
        return _png(_centred(picture, Icon(SIDE)))
    except Image.DecompressionBombError:
        raise ValidationError(TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError("That is not a whole PNG, JPEG, WebP or GIF picture.") from None


def stored_fields(png: bytes) -> dict[str, str]:
    digest = hashlib.sha256(png).hexdigest()[:16]
    return {"logo": base64.b64encode(png).decode(), "logo_digest": digest}


def picture_of(identity: Identity) -> Image.Image:
    """For an identity that has a logo."""
    return Image.open(BytesIO(base64.b64decode(identity.logo)))


def icon_url(identity: Identity, name: str) -> str:
    if identity.logo_digest:
        return f"/icons/{name}.png?v={identity.logo_digest}"
    return static(f"app/{name}.png")


def logo_url(identity: Identity) -> str:
    return icon_url(identity, "icon-192") if identity.logo_digest else static("app/favicon.svg")


@require_safe
def icon(request: HttpRequest, name: str) -> HttpResponse:
    if name not in ICONS:
        raise Http404
    identity = current()
    if not identity.logo_digest or request.GET.get("v") != identity.logo_digest:
        return HttpResponseRedirect(icon_url(identity, name))
    png = cache.get_or_set(
        f"icon:{name}:{identity.logo_digest}",
        lambda: _png(_centred(picture_of(identity), ICONS[name])),
        None,
    )
    response = HttpResponse(png, content_type="image/png")
    patch_cache_control(response, public=True, max_age=YEAR_SECONDS, immutable=True)
    return response


def _centred(picture: Image.Image, icon: Icon) -> Image.Image:
    inner = round(icon.side * icon.share)
    width, height = (max(1, side * inner // max(picture.size)) for side in picture.size)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    square = Image.new("RGBA", (icon.side, icon.side), 0 if icon.share == 1 else "white")
    corner = (icon.side - width) // 2, (icon.side - height) // 2
    square.alpha_composite(fitted, corner)
    return square


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
