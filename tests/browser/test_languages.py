"""What a browser shows, downloads and keeps in a language other than English."""

import gzip
import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.device import ALL_CACHED, STAY_OFFLINE, set_offline, wait_until_stocked
from tests.browser.positions import CIRCLING
from tests.browser.releases import Releases
from tests.browser.table_driver import Table, open_table, set_preferences
from tests.browser.wording import READ_SCREEN, labels
from tests.support.api import PASSWORD
from tests.support.pages import PHONE, follow, play_todays_board, press, see, submit
from tests.support.servers import wait_until

MOST_KB = {"code": 65, "with its catalogue": 75}
WORKER = "navigator.serviceWorker.controller.scriptURL"
UPGRADE = """async () => {
    const { serviceWorker } = navigator;
    const takesOver = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
    await (await serviceWorker.getRegistration()).update();
    await takesOver;
}"""
# Reports every state of the page, so that one which lasts a single frame is seen too.
WATCH_TEXT = """new MutationObserver(() => document.body && noteText(
    document.documentElement.lang, `${document.title} ${document.body.innerText}`,
)).observe(document, { subtree: true, childList: true, characterData: true, attributes: true })"""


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


@pytest.mark.parametrize("language", settings.YUKON_LANGUAGES)
def test_no_word_is_broken_in_the_tabs_or_beside_a_sideways_table(new_page, language):
    page = new_page(**PHONE | {"viewport": {"width": 667, "height": 375}}, locale=language)

    def broken_words():
        return [words for words, fault in page.evaluate(READ_SCREEN, False) if "broken" in fault]

    open_table(page, "hard", CIRCLING, ["6H-2"])
    dock, button = (
        page.locator(name).last.bounding_box() for name in (".dock", ".dock-actions > *")
    )
    assert button["x"] + button["width"] <= dock["x"] + dock["width"]
    assert broken_words() == []
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto("/leagues")
    expect(page.locator(".tabs a")).to_have_count(5)
    assert broken_words() == []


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


def test_a_russian_browser_signs_up_wins_a_board_and_reads_its_review(new_page, new_name, history):
    page, shown = new_page(locale="ru-RU"), set()
    russian = {english: found[0] for english, found in labels("ru").items()}
    page.expose_function("noteText", lambda language, text: shown.add((language, text)))
    page.add_init_script(WATCH_TEXT)
    set_preferences(page, animation="off")

    page.goto("/daily/today/kings")
    follow(page, russian["Sign up to play"])
    submit(page, russian["Sign up"], username=new_name("игрок"), password=PASSWORD)
    see(page, russian["You get one game."])
    press(page, russian["Start"])
    table = Table(page)

    *moves, last = history.line
    play_todays_board(page, moves)
    page.reload()
    table.expect_moves(len(moves))
    table.wait_until_still()
    # The driver finds cards and piles by their English names.
    card, pile = last.split("-")
    start = table.card(card).bounding_box()
    end = page.get_by_role("listbox").nth(int(pile) - 1).bounding_box()
    page.mouse.move(start["x"] + start["width"] / 2, start["y"] + 5)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] / 2, end["y"] + 14, steps=2)
    page.mouse.up()
    see(page, re.compile(r"№\d+ в таблице лидеров"))

    follow(page, russian["Review"])
    see(page, re.compile(r"Мастерство \d+"))
    assert {language for language, _ in shown} == {"ru"}
    latin = {word for _, text in shown for word in re.findall("[A-Za-z]{2,}", text)}
    assert latin - {"JavaScript"} == {"Yukon"}
