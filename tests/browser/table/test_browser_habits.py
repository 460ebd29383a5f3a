"""Forced dark mode, translation and other keyboard layouts."""

from playwright.sync_api import expect

from tests.browser.table.positions import A_CHOICE
from tests.browser.table_driver import open_table
from tests.support.pages import PHONE

# As Chrome does it: each text, now and later, is swapped for a copy inside a <font>.
TRANSLATE = """() => {
    const translate = () => {
        for (const element of document.querySelectorAll("main :not(font)")) {
            for (const node of [...element.childNodes]) {
                if (node.nodeType !== Node.TEXT_NODE || !element.translate) continue;
                const copy = document.createElement("font");
                copy.textContent = node.data;
                node.replaceWith(copy);
            }
        }
    };
    translate();
    new MutationObserver(translate).observe(document.body, {childList: true, subtree: true});
}"""
LIGHT_AND_DARK_SHARES = """async png => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const {data} = canvas.getImageData(0, 0, picture.width, picture.height);
    const reds = data.filter((_, at) => at % 4 === 0);
    return [red => red > 200, red => red < 60].map(is => reds.filter(is).length / reds.length);
}"""


def test_forced_dark_mode_leaves_black_cards_black_on_white(new_page):
    page = new_page(**PHONE, color_scheme="dark")
    table = open_table(page, position=A_CHOICE, theme="light")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    paper, ink = page.evaluate(LIGHT_AND_DARK_SHARES, list(table.card("AS").screenshot()))
    assert paper > 0.5
    assert ink > 0.05


def test_a_translated_table_keeps_its_clock_its_count_and_its_warnings_true(page):
    table = open_table(page, position=A_CHOICE)
    page.evaluate(TRANSLATE)
    table.wait_for_clock(table.seconds_shown() + 1)
    page.context.set_offline(True)
    table.play("9C-1")
    expect(page.locator(".game-note")).to_have_text("Not saved yet")
    page.route("**/actions", lambda route: route.fulfill(status=503))
    page.context.set_offline(False)
    expect(table.notice("Not saved yet")).to_contain_text("isn't answering")
    page.unroute("**/actions")
    expect(page.locator(".game-note")).to_have_text("Plain shuffle")


def test_the_keys_work_on_azerty_and_on_a_cyrillic_layout(page):
    table = open_table(page, position=A_CHOICE)
    devtools = page.context.new_cdp_session(page)

    def press(key, code, modifiers=0):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", event)

    table.pile(5).focus()
    page.keyboard.press("Home")
    press("&", "Digit1")
    table.expect_in_pile("9C", 1)
    press("я", "KeyZ", modifiers=2)
    table.expect_in_pile("9C", 5)
    press("\N{CYRILLIC SMALL LETTER EN}", "KeyY")
    table.expect_in_pile("9C", 1)
