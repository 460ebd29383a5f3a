"""What a phone needs to install the site under its own name and logo."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from config.site.identity.logos import ICONS, NIGHT, icon_url
from config.site.identity.models import DEFAULT_NAME, current

PURPOSES = {"icon-192": "any", "icon-512": "any", "icon-maskable": "maskable"}


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> JsonResponse:
    identity = current()
    icons = [
        {
            "src": icon_url(identity, name),
            "sizes": f"{ICONS[name].side}x{ICONS[name].side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, purpose in PURPOSES.items()
    ]
    fields = {
        "id": "/",
        "name": "Yukon Solitaire" if identity.name == DEFAULT_NAME else identity.name,
        "short_name": identity.name,
        "description": identity.description,
        "lang": "en",
        "categories": ["games"],
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")
