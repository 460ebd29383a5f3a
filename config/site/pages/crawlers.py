"""What search engines are told."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.api.access import sees_results
from config.site.identity.models import current
from config.site.pages.addresses import PAGES
from daily.models import Board
from games.rules import VARIANTS

BOARDS_LISTED = 1000


def origin_of(request: HttpRequest) -> str:
    return settings.YUKON_URL or f"{request.scheme}://{request.get_host()}"


def wants_visitors() -> bool:
    return sees_results(None)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Private pages say `noindex` themselves: barred here, their links would get no preview."""
    rules = ["Disallow: /"]
    if wants_visitors():
        sitemap = f"Sitemap: {origin_of(request)}/sitemap.xml"
        rules = ["Disallow: /admin/", "Disallow: /_allauth/", sitemap]
    return HttpResponse("\n".join(["User-agent: *", *rules, ""]), content_type="text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    if not wants_visitors():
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
