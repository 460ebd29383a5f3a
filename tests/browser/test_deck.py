"""The artwork, seen on the guide whose deal shows all 52 faces."""

import base64
import struct
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

# For each card, the grey level (0 to 255) of most of its top strip.
STRIP_GREYS = """async (deal, screenshot) => {
    const bytes = Uint8Array.from(atob(screenshot), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.filter = "grayscale(1)";
    canvas.drawImage(image, 0, 0);
    const origin = deal.getBoundingClientRect();
    return [...deal.querySelectorAll(".playing-card")].map((card) => {
        const { x, y, width, height } = card.getBoundingClientRect();
        const { data } = canvas.getImageData(x - origin.x, y - origin.y, width, height / 4);
        const greys = data.filter((_, index) => index % 4 === 0).sort();
        return { red: card.matches(".suit-H, .suit-D"), grey: greys[greys.length * 0.7 | 0] };
    });
}"""

# For each card, how far down it the rank and suit reach.
INDEX_DEPTHS = """(cards) => cards.map((card) => {
    const { top, height } = card.getBoundingClientRect();
    return (card.querySelector(".card-index").getBoundingClientRect().bottom - top) / height;
})"""


@pytest.fixture
def deal(page):
    page.goto("/learn/medium")
    picture = page.get_by_role("img", name="Seven piles")
    expect(picture.locator(".playing-card")).to_have_count(52)
    return picture


def test_every_rank_and_suit_lies_in_the_top_quarter(deal):
    assert max(deal.locator(".playing-card").evaluate_all(INDEX_DEPTHS)) < 0.25


def test_red_and_black_cards_differ_in_greyscale_in_every_look(page, deal):
    for theme in ("light", "dark"):
        for deck in ("two", "four"):
            look = {"theme": theme, "deck": deck}
            page.evaluate(
                "(look) => { Object.assign(document.documentElement.dataset, look) }", look
            )
            strips = deal.evaluate(STRIP_GREYS, base64.b64encode(deal.screenshot()).decode())

            palest_red = max(strip["grey"] for strip in strips if strip["red"])
            dullest_black = min(strip["grey"] for strip in strips if not strip["red"])
            assert dullest_black - palest_red >= 20, look


def test_the_manifest_names_icons_of_the_sizes_it_states(page):
    page.goto("/learn")
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href"))

    sizes = set()
    for icon in manifest.json()["icons"]:
        png = page.request.get(urljoin(manifest.url, icon["src"])).body()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
        sizes.add(icon["sizes"])
    assert sizes >= {"192x192", "512x512"}
