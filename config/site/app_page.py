"""Serves the single-page app, which does its own routing, with each page's title and preview."""

from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from config.base.errors import Refusal
from config.base.lines import isolate
from config.site import error_pages
from config.site.identity.api import site_json
from config.site.identity.logos import icon_url
from config.site.identity.models import current_or_default
from config.site.pages.addresses import Page, parts_of, summarise
from config.site.pages.crawlers import origin_of, wants_visitors
from config.site.pages.summary import Summary
from config.site.previews import drawing
from config.site.previews.serving import picture_url, site_picture


@require_safe
@ensure_csrf_cookie
@cache_control(no_cache=True, private=True)
@gzip_page
def app_page(request: HttpRequest) -> HttpResponse:
    try:
        page = (settings.YUKON_APP_DIR / "index.html").read_text()
    except FileNotFoundError:
        detail = "The front end has not been built. ./run builds it."
        return error_pages.show(request, Refusal("not_built", detail, 503))
    status, context = _describe(request)
    for part in ("head", "without_script"):
        page = page.replace(f"<!-- {part} -->", render_to_string(f"app/{part}.html", context))
    return HttpResponse(page, status=status)


def _describe(request: HttpRequest) -> tuple[int, dict[str, Any]]:
    """The app is sent whatever the status, and explains a missing thing itself."""
    status, page, summary = 200, Page(""), Summary("")
    try:
        page, summary = summarise(request, request.path)
    except Refusal as refusal:
        status = 429 if refusal.status == 429 else 404
        summary = Summary("Page not found" if status == 404 else "", refusal.detail)
    except (OperationalError, InterfaceError):
        status = 503
    identity = current_or_default()
    path = summary.canonical_path or quote("/" + "/".join(parts_of(request.path)))
    picture = summary.picture or site_picture(identity)
    picture_address = picture_url(
        identity, picture, path if summary.picture else "/", summary.query
    )
    name = isolate(identity.name)
    home_title = f"{name}: solitaire with a daily board"
    return status, {
        "site": site_json(identity),
        "summary": summary,
        "title": f"{summary.title} · {name}" if summary.title else home_title,
        "description": summary.description or identity.description,
        "is_indexed": page.is_indexed and not summary.query and wants_visitors(),
        "canonical": origin_of(request) + path,
        "picture": picture,
        "picture_url": origin_of(request) + picture_address,
        "picture_size": drawing.SIZE,
        "touch_icon": icon_url(identity, "apple-touch-icon"),
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
    }


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A service worker controls only the pages below its own address, so it sits at the root."""
    try:
        script = (settings.YUKON_APP_DIR / "sw.js").read_bytes()
    except FileNotFoundError:
        raise Http404 from None
    return HttpResponse(script, content_type="text/javascript")
