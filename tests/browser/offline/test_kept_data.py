import json

import pytest
from playwright.sync_api import expect

from tests.browser.offline.device import history, kept
from tests.support.pages import call_api
from tests.support.servers import wait_until
from tests.support.site import ROOT

DEVICES = sorted((ROOT / "tests" / "releases").glob("*/device.json"))


@pytest.mark.parametrize("device", DEVICES, ids=lambda path: path.parent.name)
def test_what_a_release_left_on_a_device_reaches_the_site(device, page, site):
    left = json.loads(device.read_text())
    online, offline = left["dealt_online"], left["dealt_offline"]
    site.call("tests.browser.site_data.store_offline_deal", offline["deal"])
    body = {"variant": "kings", "position": online["position"]}
    game = call_api(page, "POST", "/api/v1/games", body)
    storage = json.dumps(left["storage"]).replace(online["id"], game["id"])
    page.goto("/robots.txt")
    page.evaluate("text => void Object.assign(localStorage, JSON.parse(text))", storage)

    page.goto("/")

    expected = {game["id"]: online["moves"], offline["id"]: offline["moves"]}
    wait_until(
        lambda: {game["id"]: game["moves"] for game in history(page)} == expected, "both games"
    )
    page.goto(f"/game/{offline['id']}")
    expect(page.locator(".game-moves")).to_have_text(str(offline["moves"]))
    assert kept(page, "preferences")["felt"] == "wine"
