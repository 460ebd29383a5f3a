"""The site's name and links, and its privacy and terms pages."""

from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy
from drf_spectacular.utils import OpenApiParameter
from markdown_it import MarkdownIt
from rest_framework import serializers
from rest_framework.request import Request

from accounts import mail
from accounts.access import PublicView, sees_results
from config.base.api import ReplySerializer, endpoint
from config.base.errors import not_found
from config.site.identity.logos import logo_url
from config.site.identity.models import Identity, current
from config.site.reports.tasks import CLOSED_KEPT_FOR
from daily.reminders import queue
from games.play.tasks import GUEST_LIFETIME, UNTOUCHED_GUEST_GAME_LIFETIME

TITLES = {"privacy": gettext_lazy("Privacy"), "terms": gettext_lazy("Terms")}

# Images are off, since the page loads nothing from other sites.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def document_html(identity: Identity, name: str) -> SafeString:
    if name == "terms" and identity.terms:
        return _html(identity.terms)
    if name != "privacy":
        raise not_found(gettext("This site has no such page."))
    return _html(identity.privacy) + _html(_stored_data() if identity.lists_stored_data else "")


def _stored_data() -> str:
    """The list of stored data, in Markdown, with the periods that the pruning tasks use."""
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


class LinkSerializer(ReplySerializer):
    label = serializers.CharField()  # type: ignore[assignment]
    url = serializers.CharField()


class SiteSerializer(ReplySerializer):
    name = serializers.CharField()
    logo = serializers.CharField(help_text="The address of a square picture.")
    welcome = serializers.CharField(allow_null=True)
    announcement = serializers.CharField(allow_null=True)
    contact = LinkSerializer(allow_null=True)
    links = LinkSerializer(many=True, help_text="The whole footer.")

    def get_logo(self, identity: Identity) -> str:
        return logo_url(identity)

    def get_welcome(self, identity: Identity) -> str | None:
        return identity.welcome or None

    def get_announcement(self, identity: Identity) -> str | None:
        return identity.announcement if identity.is_announcing else None

    def get_contact(self, identity: Identity) -> dict[str, str] | None:
        return (
            {"label": identity.contact, "url": identity.contact_url} if identity.contact else None
        )

    def get_links(self, identity: Identity) -> list[dict[str, str]]:
        own_pages = {
            gettext("How to play"): "/learn",
            gettext("Privacy"): "/privacy",
            gettext("Terms"): identity.terms and "/terms",
            gettext("Contact"): identity.contact_url,
        }
        links = [{"label": label, "url": url} for label, url in own_pages.items() if url]
        return [*links, *identity.links]


class DocumentSerializer(ReplySerializer):
    title = serializers.CharField()
    html = serializers.CharField(help_text="Made from Markdown, in which HTML stays text.")


class SiteView(PublicView):
    @endpoint(SiteSerializer)
    def get(self, request: Request) -> Identity:
        """What staff have named the site, and what they have to say."""
        return current()


class DocumentView(PublicView):
    @endpoint(
        DocumentSerializer,
        operation_id="site_document",
        parameters=[OpenApiParameter("document", str, "path", enum=list(TITLES))],
    )
    def get(self, request: Request, document: str) -> dict[str, str]:
        """The privacy page, or the terms if staff have written any."""
        html = document_html(current(), document)
        return {"title": str(TITLES[document]), "html": html}
