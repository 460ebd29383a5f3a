"""What a browser downloads and keeps in a language other than English."""

import gzip
import re

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.device import ALL_CACHED, STAY_OFFLINE, set_offline, wait_until_stocked
from tests.browser.releases import Releases
from tests.browser.wording import labels
from tests.support.pages import press
from tests.support.servers import wait_until

MOST_KB = {"code": 65, "with its catalogue": 75}
WORKER = "navigator.serviceWorker.controller.scriptURL"
UPGRADE = """async () => {
    const { serviceWorker } = navigator;
    const takesOver = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
    await (await serviceWorker.getRegistration()).update();
    await takesOver;
}"""


def languages_in(addresses):
    return {found[1] for each in addresses if (found := re.search(r"/text\.([\w-]+)\.", each))}


def gzipped_kb(paths):
    return sum(len(gzip.compress(path.read_bytes())) for path in paths) / 1000


def test_the_table_downloads_one_language_and_is_small_in_each(new_page):
    page = new_page(locale="pt-PT")
    scripts = set()
    page.on("request", lambda sent: sent.resource_type == "script" and scripts.add(sent.url))
    page.goto("/play/kings", wait_until="networkidle")
    expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    assert languages_in(scripts) == {"pt-BR"}

    assets = settings.YUKON_APP_DIR / "assets"
    names = {address.rpartition("/")[2] for address in scripts}
    assert any(name.startswith("table-") for name in names)
    code = gzipped_kb(assets / name for name in names if not name.startswith("text.pt-BR.table"))
    assert code < MOST_KB["code"]
    for language in settings.YUKON_LANGUAGES:
        text = gzipped_kb(assets.glob(f"text.{language}.table-*.js"))
        assert code + text < MOST_KB["with its catalogue"], language


def test_a_chosen_language_works_offline_and_after_an_upgrade(browser, site):
    page = browser.new_page()
    page.context.add_init_script(STAY_OFFLINE)

    def stored(release=""):
        return [file for file in page.evaluate(ALL_CACHED) if "/text." in file and release in file]

    with page.context, Releases(site) as releases:
        page.goto(f"{releases.url}/settings")
        wait_until_stocked(page)
        assert languages_in(stored()) == {"en"}
        press(page, "Language: English")
        press(page, "Русский")
        expect(page.locator("html")).to_have_attribute("lang", "ru")
        wait_until(lambda: page.evaluate(WORKER).endswith("=ru"), "the Russian worker")

        releases.release = "next"
        page.evaluate(UPGRADE)
        assert languages_in(stored(".next.")) == {"ru"}
        set_offline(page, True)
        page.reload()
        expect(page.get_by_role("heading", level=1)).to_have_text(labels("ru")["Settings"][0])
