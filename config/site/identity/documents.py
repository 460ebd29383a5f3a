"""The privacy and terms pages."""

from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from accounts import mail
from accounts.api.access import sees_results
from config.base.errors import not_found
from config.site.identity.models import Identity
from config.site.reports import filing
from daily.reminders import sweep
from games import pruning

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
        "guest": pruning.GUEST_LIFETIME,
        "untouched_game": pruning.UNTOUCHED_GUEST_GAME_LIFETIME,
        "mail": mail.KEEP_FOR,
        "reminder": sweep.KEEP_FOR,
        "report": filing.CLOSED_KEPT_FOR,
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
