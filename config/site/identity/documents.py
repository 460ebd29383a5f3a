"""The privacy and terms pages."""

from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from config.base.errors import not_found
from config.site.identity.models import Identity

TITLES = {"privacy": "Privacy", "terms": "Terms"}

# No picture, since the page asks no other site for anything.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def document_html(identity: Identity, name: str) -> SafeString:
    if name == "terms" and identity.terms:
        return _html(identity.terms)
    if name != "privacy":
        raise not_found("This site has no such page.")
    stored_data = render_to_string("privacy.md", {"sends_mail": settings.YUKON_SENDS_MAIL})
    return _html(identity.privacy) + _html(stored_data if identity.lists_stored_data else "")


@lru_cache(maxsize=8)
def _html(markdown: str) -> SafeString:
    tokens = MARKDOWN.parse(markdown)
    for token in tokens:
        # The page's title is its one h1, and the content security policy allows no inline style.
        token.tag = "h2" if token.tag == "h1" else token.tag
        token.attrs.pop("style", None)
    return SafeString(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
