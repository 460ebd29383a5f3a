"""The site's name and links, and its privacy and terms pages."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from drf_spectacular.utils import OpenApiParameter, extend_schema
from markdown_it import MarkdownIt
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import mail
from accounts.access import PublicView, sees_results
from config.base.errors import not_found
from config.site.identity.logos import logo_url
from config.site.identity.models import Identity, current
from config.site.reports.tasks import CLOSED_KEPT_FOR
from daily.reminders import queue
from games.play.tasks import GUEST_LIFETIME, UNTOUCHED_GUEST_GAME_LIFETIME

TITLES = {"privacy": "Privacy", "terms": "Terms"}

# No picture, since the page asks no other site for anything.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def document_html(identity: Identity, name: str) -> SafeString:
    if name == "terms" and identity.terms:
        return _html(identity.terms)
    if name != "privacy":
        raise not_found("This site has no such page.")
    return _html(identity.privacy) + _html(_stored_data() if identity.lists_stored_data else "")


def _stored_data() -> str:
    """Its periods are the ones that the pruning uses."""
    facts = {
        "guest": GUEST_LIFETIME,
        "untouched_game": UNTOUCHED_GUEST_GAME_LIFETIME,
        "mail": mail.KEEP_FOR,
        "reminder": queue.KEEP_FOR,
        "report": CLOSED_KEPT_FOR,
        "sends_mail": settings.YUKON_SENDS_MAIL,
        "prints_mail": settings.YUKON_PRINTS_MAIL,
        "is_open": sees_results(None),
        "provider": settings.YUKON_OIDC_URL and settings.YUKON_OIDC_NAME,
    }
    # A comment's empty line would space the list out.
    return render_to_string("privacy.md", facts).replace("\n\n- ", "\n- ")


@lru_cache(maxsize=8)
def _html(markdown: str) -> SafeString:
    tokens = MARKDOWN.parse(markdown)
    for token in tokens:
        # The page's title is its one h1, and the content security policy allows no inline style.
        token.tag = "h2" if token.tag == "h1" else token.tag
        token.attrs.pop("style", None)
    return SafeString(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


class LinkSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    url = serializers.CharField()


class SiteSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    logo = serializers.CharField(help_text="The address of a square picture.")
    welcome = serializers.CharField(allow_null=True)
    announcement = serializers.CharField(allow_null=True)
    contact = LinkSerializer(allow_null=True)
    links = LinkSerializer(many=True, help_text="The whole footer.")


class DocumentSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    html = serializers.CharField(help_text="Made from Markdown, in which HTML stays text.")


def site_json(identity: Identity) -> dict[str, Any]:
    own_pages = [
        ("How to play", "/learn"),
        ("Privacy", "/privacy"),
        ("Terms", identity.terms and "/terms"),
        ("Contact", identity.contact_url),
    ]
    contact = {"label": identity.contact, "url": identity.contact_url}
    return {
        "name": identity.name,
        "logo": logo_url(identity),
        "welcome": identity.welcome or None,
        "announcement": identity.announcement if identity.is_announcing else None,
        "contact": contact if identity.contact else None,
        "links": [{"label": label, "url": url} for label, url in own_pages if url] + identity.links,
    }


class SiteView(PublicView):
    @extend_schema(responses=SiteSerializer)
    def get(self, request: Request) -> Response:
        """What staff have named the site, and what they have to say."""
        return Response(site_json(current()))


class DocumentView(PublicView):
    @extend_schema(
        operation_id="site_document",
        parameters=[OpenApiParameter("document", str, "path", enum=list(TITLES))],
        responses=DocumentSerializer,
    )
    def get(self, request: Request, document: str) -> Response:
        """The privacy page, or the terms if staff have written any."""
        html = document_html(current(), document)
        return Response({"title": TITLES[document], "html": html})
