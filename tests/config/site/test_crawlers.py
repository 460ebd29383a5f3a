"""What a search engine finds."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from config.site.pages.summaries import BOARD, PAGES
from daily import days
from daily.boards.store import ensure_boards
from games.rules import VARIANTS
from tests.support.admin import words
from tests.support.heads import Head

ORIGIN = "http://testserver"


@pytest.fixture(autouse=True)
def _one_easy_board_a_day(settings):
    settings.YUKON_DAILY_VARIANTS = ["easy"]


def test_the_server_knows_every_page_of_the_app():
    source = Path("frontend/src/app/routes.ts").read_text()
    assert f'const BOARD = "{BOARD}";' in source
    written = re.findall(r"(?<!function )\bpage\(\s*([^,]+),", source)
    paths = {re.sub(r"\$\{BOARD\}|^BOARD$", BOARD, each).strip('"`') for each in written}
    assert paths - {"/:unknown*"} == set(PAGES)


@pytest.mark.parametrize(
    "address",
    [
        *("/nowhere", "/calendar/more", "/deal", "/wp-login.php", "/%00", "/learn/spider"),
        *("/learn/spider/1", "/learn/kings/first"),
        *("/play/spider", "/deal/nosuchdeal", "/deal/%00", "/join/nosuchleague", "/join/%00"),
        *("/daily/2999-01-01/easy", "/daily/2020-02-31/easy", "/daily/today/spider"),
    ],
)
def test_an_unknown_address_gets_the_app_with_a_404(guest, address):
    page = Head(guest, address)
    assert (page.status, page["robots"], page["canonical"]) == (404, "noindex", None)
    assert 'type="module"' in page.response.text


def test_the_sitemap_lists_pages_that_are_indexed_under_that_very_address(guest):
    ensure_boards(days.today())
    ensure_boards(days.today() + days.ONE_DAY)
    assert f"Sitemap: {ORIGIN}/sitemap.xml" in guest.get("/robots.txt").text
    root = ElementTree.fromstring(guest.get("/sitemap.xml").content)
    addresses = [each.text for each in root.findall(".//{*}loc")]
    assert {f"{ORIGIN}/learn/kings", f"{ORIGIN}/daily/{days.today()}/easy"} < set(addresses)
    for address in addresses:
        page = Head(guest, address)
        assert (page.status, page["robots"], page["canonical"]) == (200, None, address)


def test_other_spellings_name_the_canonical_address(guest, settings):
    settings.YUKON_URL = "https://cards.example.org"
    for address, path in (
        ("/learn/easy/?game=1", "/learn/easy"),
        ("/daily/today/easy", f"/daily/{days.today()}/easy"),
    ):
        assert Head(guest, address)["canonical"] == settings.YUKON_URL + path


def test_private_pages_ask_not_to_be_indexed(guest, ann):
    code = ann.post_json("/api/v1/leagues", {"name": "Sourdoughs"}).json()["invite_code"]
    for address in ("/account", "/game/1", "/leagues/1", f"/join/{code}", "/standings", "/wall/1"):
        page = Head(guest, address)
        assert (page.status, page["robots"]) == (200, "noindex")


@pytest.mark.parametrize("signup", ["invite", "closed"])
def test_a_site_that_is_not_open_asks_not_to_be(guest, settings, signup):
    settings.YUKON_SIGNUP = signup
    assert guest.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert guest.get("/sitemap.xml").status_code == 404
    assert Head(guest, "/")["robots"] == Head(guest, "/learn")["robots"] == "noindex"


def test_the_rules_are_in_the_html(guest):
    assert "Can every deal be won?" in words(guest.get("/learn"))
    for name, variant in VARIANTS.items():
        text = words(guest.get(f"/learn/{name}"))
        assert variant.title in text
        assert ("to the four foundations" in text) == variant.has_foundations
