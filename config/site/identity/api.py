from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import PublicView
from config.site.identity.documents import TITLES, document_html
from config.site.identity.logos import logo_url
from config.site.identity.models import Identity, current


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
