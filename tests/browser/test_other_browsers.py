"""One visit in each of Firefox and WebKit. Every other browser test is in Chromium."""

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.positions import RUNS, cards, position
from tests.browser.table_driver import NAMES
from tests.support.api import PASSWORD
from tests.support.other_browsers import firefox, webkit

PATIENCE_SECONDS = 60
# Yukon Kings. 5S goes on 6H, 4H on 5S with three cards, and 9S on TH with eight.
THREE_MOVES_LEFT = position(cards(0, 4), cards(4, 8), f"{cards(9, 13)} 5S", *RUNS[1:])
LINE = [("5S", "6H"), ("4H", "5S"), ("9S", "TH")]
CALL_API = """
const [method, path, body, done] = arguments;
const token = document.cookie.match(/csrftoken=([^;]+)/)[1];
const headers = {"Content-Type": "application/json", "X-CSRFToken": token};
fetch(path, {method, headers, body: body && JSON.stringify(body)})
    .then(reply => reply.json()).then(done, error => done(String(error)));
"""


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.get(self.site.url + path)

    def call_api(self, method, path, body=None):
        return self.driver.execute_async_script(CALL_API, method, path, body)

    def wait_until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Waited for {what}.")

    def find(self, xpath):
        def shown():
            return [e for e in self.driver.find_elements(By.XPATH, xpath) if e.is_displayed()]

        return self.wait_until(shown, xpath)[-1]

    def choose(self, option, sets):
        menu = f"//select[option='{option}']"
        Select(self.find(menu)).select_by_visible_text(option)
        self.wait_until(lambda: sets in self.driver.current_url, sets)
        self.wait_until(
            lambda: Select(self.find(menu)).first_selected_option.text == option, option
        )

    def card(self, card):
        return self.find(f"//*[@role='option'][starts-with(@aria-label, '{NAMES[card]}')]")

    def pile_of(self, card):
        return self.card(card).find_element(By.XPATH, "ancestor::*[@role='listbox']")

    def drag(self, card, onto):
        steps = ActionChains(self.driver, duration=50).click_and_hold(self.card(card))
        steps.move_by_offset(12, 12).move_to_element(self.card(onto)).release().perform()

    def see_move(self, card, onto):
        self.wait_until(lambda: self.pile_of(card) == self.pile_of(onto), f"{card} on {onto}")


@pytest.fixture(params=[firefox, webkit])
def visitor(request):
    with request.param() as driver:
        yield Visitor(driver, request.getfixturevalue("site"))


def test_a_visitor_signs_up_filters_the_standings_and_wins_by_dragging(visitor, new_name):
    name = new_name()
    visitor.open("/signup")
    visitor.find("//input[@name='username']").send_keys(name)
    visitor.find("//input[@name='password']").send_keys(PASSWORD)
    visitor.find("//form//button[normalize-space()='Sign up']").click()
    visitor.wait_until(lambda: "/signup" not in visitor.driver.current_url, "the account")
    assert visitor.call_api("GET", "/api/v1/me")["username"] == name

    league = visitor.call_api("POST", "/api/v1/leagues", {"name": "Cousins"})
    visitor.open("/standings")
    current_tab = visitor.find("//nav//a[@aria-current]")
    assert current_tab.value_of_css_property("text-decoration-line") == "underline"
    visitor.find("//label[normalize-space()='All time']/input").click()
    visitor.find("//h2[normalize-space()='All time']")
    visitor.choose("Classic", sets="variant=hard")
    visitor.choose("Cousins", sets=f"league={league['id']}")

    # With autoplay off, a drag that the page took for a click moves nothing.
    preferences = {"seen_intro": True, "autoplay": False}
    visitor.call_api("PATCH", "/api/v1/me", {"preferences": preferences})
    options = {"variant": "kings", "position": THREE_MOVES_LEFT}
    game = visitor.call_api("POST", "/api/v1/games", options)["id"]
    visitor.open(f"/game/{game}")
    for card, onto in LINE[:-1]:
        visitor.drag(card, onto)
        visitor.see_move(card, onto)
    visitor.drag(*LINE[-1])
    visitor.find("//h2[starts-with(normalize-space(), 'You won')]")
    visitor.wait_until(
        lambda: visitor.call_api("GET", f"/api/v1/games/{game}")["status"] == "won", "the saved win"
    )
