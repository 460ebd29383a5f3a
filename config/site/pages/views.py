"""Serves the single-page app, its service worker, robots.txt and the sitemap."""

from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.access import sees_results, use_account_language
from config.base.api import serialize
from config.base.errors import ApiError
from config.base.languages import language_in_use
from config.base.text import isolate
from config.site import error_pages
from config.site.identity.api import SiteSerializer
from config.site.identity.logos import icon_url
from config.site.identity.models import current, current_or_default
from config.site.pages.summaries import PAGES, Page, Summary, parts_of, summarise
from config.site.previews import pictures
from config.site.previews.views import picture_url, site_picture
from daily.models import Board
from games.rules import VARIANTS

BOARDS_LISTED = 1000


def origin_of(request: HttpRequest) -> str:
    return settings.YUKON_URL or f"{request.scheme}://{request.get_host()}"


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Private pages are not disallowed, or their links would get no preview. They say `noindex`."""
    rules = ["Disallow: /"]
    if sees_results(None):
        sitemap = f"Sitemap: {origin_of(request)}/sitemap.xml"
        rules = ["Disallow: /admin/", "Disallow: /_allauth/", sitemap]
    return HttpResponse("\n".join(["User-agent: *", *rules, ""]), content_type="text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    if not sees_results(None):
        raise Http404
    paths = [path for path, page in PAGES.items() if page.is_indexed and ":" not in path]
    if not current().terms:
        paths.remove("/terms")
    paths += ["/learn", *(f"/learn/{variant}" for variant in VARIANTS)]
    boards = Board.objects.filter(opens_at__lte=timezone.now()).order_by("-date")
    days = boards.values_list("date", "variant")[:BOARDS_LISTED]
    paths += [f"/daily/{day}/{variant}" for day, variant in days]
    context = {"origin": origin_of(request), "paths": paths}
    return render(request, "sitemap.xml", context, "application/xml")


@require_safe
@ensure_csrf_cookie
@cache_control(no_cache=True, private=True)
@gzip_page
def app_page(request: HttpRequest) -> HttpResponse:
    try:
        page = (settings.YUKON_APP_DIR / "index.html").read_text()
    except FileNotFoundError:
        detail = "The front end has not been built. ./run builds it."
        return error_pages.show(request, ApiError("not_built", detail, 503))
    use_account_language(request)
    status, context = _describe(request)
    page = page.replace('<html lang="en"', f'<html lang="{language_in_use()}"')
    for part in ("head", "without_script"):
        page = page.replace(f"<!-- {part} -->", render_to_string(f"app/{part}.html", context))
    return HttpResponse(page, status=status)


def _describe(request: HttpRequest) -> tuple[int, dict[str, Any]]:
    """The app is sent whatever the status, and explains a missing thing itself."""
    status, page, summary = 200, Page(""), Summary("")
    try:
        page, summary = summarise(request, request.path)
    except ApiError as error:
        status = 429 if error.status == 429 else 404
        summary = Summary(gettext("Page not found") if status == 404 else "", error.detail)
    except (OperationalError, InterfaceError):
        status = 503
    identity = current_or_default()
    path = summary.canonical_path or quote("/" + "/".join(parts_of(request.path)))
    picture = summary.picture or site_picture(identity)
    picture_address = picture_url(
        identity, picture, path if summary.picture else "/", summary.query
    )
    name = isolate(identity.name)
    home_title = gettext("%(name)s: solitaire with a daily board") % {"name": name}
    return status, {
        "site": serialize(SiteSerializer, identity),
        "summary": summary,
        "title": f"{summary.title} · {name}" if summary.title else home_title,
        "description": summary.description or identity.description,
        "is_indexed": page.is_indexed and not summary.query and sees_results(None),
        "canonical": origin_of(request) + path,
        "picture": picture,
        "picture_url": origin_of(request) + picture_address,
        "picture_size": pictures.SIZE,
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
