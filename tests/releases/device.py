"""What a browser keeps after play with no network, which only it can still send."""

from playwright.sync_api import expect, sync_playwright

from tests.browser.device import kept, wait_until_stocked
from tests.browser.positions import A_CHOICE, winning_line
from tests.browser.table_driver import Table, open_table
from tests.support import chromium
from tests.support.pages import deal_from_link, press
from tests.support.site import Site


def left_on_a_device(folder):
    with Site(folder) as site, sync_playwright() as playwright:
        path = chromium.find_chromium()
        browser = playwright.chromium.launch(executable_path=path, args=chromium.QUIET)
        page = browser.new_page(base_url=site.url)
        online = open_table(page, position=A_CHOICE, felt="wine")
        wait_until_stocked(page)
        page.context.set_offline(True)
        online.play("9C-1")

        deal_from_link(page, "/play/hard")
        page.wait_for_url("/game/*")
        offline = Table(page)
        deal = kept(page, f"offline.game.{offline.id}")["deal"]
        line = winning_line("hard", deal["position"])[:3]
        offline.play(*line)

        # A language has to be downloaded, but the moves must stay unsent.
        page.context.route("**/api/**", lambda route: route.abort())
        page.context.set_offline(False)
        page.goto("/settings")
        press(page, "Language: English")
        press(page, "Deutsch")
        expect(page.locator("html")).to_have_attribute("lang", "de", timeout=20_000)
        return {
            "dealt_online": {"id": online.id, "position": A_CHOICE, "moves": 1},
            "dealt_offline": {"id": offline.id, "deal": deal, "moves": len(line)},
            "language": "de",
            "storage": page.evaluate("({ ...localStorage })"),
        }
