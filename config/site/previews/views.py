"""Serves the picture of the page at PATH as /previews/PATH.jpg.

What it says is looked up on every request, so no cached picture outlives a player's hiding, a
disqualification or a renewed invitation. Only the drawing is cached, by its content.
"""

import hashlib

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts.access import use_account_language
from config.base.errors import ApiError
from config.base.languages import language_in_use, use_language
from config.base.rate_limits import RateLimit, network_of
from config.site import error_pages
from config.site.identity.models import DEFAULT_NAME, Identity, current
from config.site.pages.summaries import Picture, summarise
from config.site.previews.pictures import draw

DRAWINGS = RateLimit("new pictures", 30)
STORED_SECONDS = 600
HOME = "/home"


def site_picture(identity: Identity) -> Picture:
    return Picture("board", "", identity.name, identity.description, DEFAULT_NAME)


def picture_url(identity: Identity, picture: Picture, path: str, query: str) -> str:
    """`v` makes chat apps, which keep a picture by its address, fetch a changed one.

    `lang` keeps the picture in the page's language, whichever of their servers fetches it.
    """
    version = f"lang={language_in_use()}&v={_digest(identity, picture)[:8]}"
    query = f"{query}&{version}" if query else version
    return f"/previews{HOME if path == '/' else path}.jpg?{query}"


@require_safe
def preview(request: HttpRequest, path: str) -> HttpResponse:
    use_account_language(request)
    use_language(request.GET.get("lang", ""))
    identity = current()
    try:
        picture = None if f"/{path}" == HOME else summarise(request, path)[1].picture
        picture = picture or site_picture(identity)
        key = f"preview:{_digest(identity, picture)}"
        if (jpeg := cache.get(key)) is None:
            DRAWINGS.spend(network_of(request))
            cache.set(key, jpeg := draw(identity, picture), STORED_SECONDS)
    except ApiError as error:
        return error_pages.show(request, error)
    response = HttpResponse(jpeg, content_type="image/jpeg", headers={"X-Robots-Tag": "noindex"})
    if picture.is_private:
        patch_cache_control(response, no_store=True)
    else:
        patch_cache_control(response, no_cache=True)
    return response


def _digest(identity: Identity, picture: Picture) -> str:
    return hashlib.sha256(repr((identity.name, identity.logo_digest, picture)).encode()).hexdigest()
