"""The docs' links lead somewhere, as do the pages that comments name."""

import re
import subprocess

import pytest
from markdown_it import MarkdownIt

from tests.support.site import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def rendered(page):
    return MarkdownIt().enable("table").render(page.read_text())


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"<h\d>(.*)</h\d>", rendered(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_relative_links_and_anchors_resolve(page):
    links = re.findall(r'(?:href|src)="(?!\w+:)(.*?)"', rendered(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_every_page_that_the_code_names_exists():
    search = ["git", "grep", "-hoE", r"docs/[A-Za-z/-]+\.md", "--", ":!*.md", ":!tests/releases"]
    names = subprocess.check_output(search, cwd=ROOT, text=True).split()
    assert [name for name in names if not (ROOT / name).exists()] == []
