"""Plays the table in a browser as a person would: by clicks, taps and drags on the cards."""

import json
import re
import time

from playwright.sync_api import expect

from tests.support.pages import call_api
from tests.support.servers import wait_until

RANKS = dict(zip("A23456789TJQK", ["Ace", *"23456789", "10", "Jack", "Queen", "King"], strict=True))
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
CARDS = {f"{RANKS[rank]} of {SUITS[suit]}": rank + suit for rank in RANKS for suit in SUITS}
NAMES = {card: name for name, card in CARDS.items()}

READ_LISTS = """() => [...document.querySelectorAll("[role=listbox]")].map(list =>
    [list.ariaLabel, [...list.children].map(option => option.ariaLabel)])"""
LOCATE = """option => [option.getBoundingClientRect().toJSON(),
    option.matches(".crowded > :not(:last-child)")]"""
IS_STILL = """() => document.getAnimations().every(animation =>
    animation.playState !== "running" || animation.effect.getTiming().iterations === Infinity)"""

IS_KEPT_OFFLINE = """async () => Boolean(await caches.match("/"))
    && (await navigator.serviceWorker.getRegistration())?.active?.state === "activated" """


def set_preferences(page, **preferences):
    """Give the device these settings, unless a test has changed them since."""
    value = json.dumps(json.dumps(preferences))
    page.context.add_init_script(
        f"if (location.protocol === 'http:') localStorage['yukon.preferences'] ??= {value}"
    )


def open_table(page, variant="kings", position=None, actions=(), **preferences):
    """A game on the page, from a position or else a winnable shuffle, after some actions."""
    set_preferences(page, **{"seen_intro": True, "animation": "off", **preferences})
    options = {"position": position} if position else {"winnable": True}
    game = call_api(page, "POST", "/api/v1/games", {"variant": variant, **options})
    if actions:
        body = {"version": 0, "actions": list(actions)}
        call_api(page, "POST", f"/api/v1/games/{game['id']}/actions", body)
    page.goto(f"/game/{game['id']}")
    return Table(page)


class Table:
    """The game that a page shows. Piles count from 1, and "F" is the foundations."""

    def __init__(self, page):
        self.page = page
        expect(page.locator("[role=listbox]")).to_have_count(7)
        self.id = re.search(r"/game/([^/]+)", page.url)[1] if "/game/" in page.url else None
        self._last_x = 0

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, card):
        """The card as it is drawn."""
        return self.page.locator(f".card[data-card='{card}']")

    def strip(self, card):
        """The part of a card that is not covered."""
        return self.page.locator(f"[role=option][aria-label^='{NAMES[card]}']")

    def pile(self, number):
        return self.page.locator(f"[role=listbox][aria-label^='Pile {number},']")

    def game(self):
        """What the server holds."""
        return self.page.request.get(f"/api/v1/games/{self.id}").json()

    def position(self):
        """What the page shows, in the notation of the API."""
        piles = []
        for summary, options in self.page.evaluate(READ_LISTS):
            down = int((re.search(r"(\d+) face down", summary) or [0, 0])[1])
            names = [re.split("[,.]", option)[0] for option in options if option != "Empty"]
            words = ["??"] * down + ["|"] * bool(down) + [CARDS.get(name, "??") for name in names]
            piles.append(" ".join(words) or "-")
        return " / ".join(piles)

    def seconds_shown(self):
        minutes, seconds = self.page.get_by_role("timer").last.inner_text().split(":")
        return int(minutes) * 60 + int(seconds)

    def wait_until_kept_offline(self):
        wait_until(lambda: self.page.evaluate(IS_KEPT_OFFLINE), "the page to be stored")

    def in_another_tab(self):
        tab = self.page.context.new_page()
        tab.goto(self.page.url)
        return Table(tab)

    def expect_moves(self, count):
        expect(self.page.locator(".game-moves")).to_have_text(str(count))

    def expect_in_pile(self, card, number):
        expect(self.pile(number).locator(self.strip(card))).to_be_attached()

    def expect_said(self, words):
        expect(self.page.get_by_role("log")).to_contain_text(words)

    def notice(self, title):
        """The panel with this heading."""
        return self.page.get_by_role("region", name=title)

    def choose(self, *buttons):
        """Open the menu, and press these buttons in it and in the dialogs that follow."""
        self.button("Menu").click()
        for name in buttons:
            self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def saved_game(self, version):
        """What the server holds, once it has this many actions."""
        # A page that loses the focus sends its waiting moves.
        self.page.evaluate("dispatchEvent(new Event('blur'))")
        wait_until(lambda: self.game()["version"] == version, f"version {version} to be saved")
        return self.game()

    def wait_until_still(self):
        self.page.wait_for_function(IS_STILL)

    def uncover(self, card):
        """The box of a card's strip, after fanning its pile out if that is too crowded."""
        box, is_crowded = self.strip(card).evaluate(LOCATE)
        if not is_crowded:
            return box
        self._press_within(box)
        expect(self.page.locator(".fan-tray")).to_be_visible()
        return self.strip(card).bounding_box()

    def point_on(self, card):
        box = self.uncover(card)
        return box["x"] + box["width"] / 2, box["y"] + min(box["height"] / 2, 14)

    def point_at(self, target):
        """The middle of a pile's first card, or of the first foundation."""
        place = self.page.locator(".slot.foundation").first if target == "F" else self.pile(target)
        box = place.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 14

    def press(self, x, y):
        touches = self.page.evaluate("navigator.maxTouchPoints")
        (self.page.touchscreen.tap if touches else self.page.mouse.click)(x, y)

    def click(self, card):
        self._press_within(self.uncover(card))

    def _press_within(self, box):
        # Quick clicks in one spot would count as a double click, so they change sides.
        sides = [box["x"] + box["width"] * share for share in (0.15, 0.85)]
        self._last_x = max(sides, key=lambda x: abs(x - self._last_x))
        self.press(self._last_x, box["y"] + box["height"] / 2)

    def pick_up(self, card):
        self.page.mouse.move(*self.point_on(card))
        self.page.mouse.down()

    def drag(self, card, target):
        self.pick_up(card)
        self.page.mouse.move(*self.point_at(target), steps=2)
        self.page.mouse.up()

    def play(self, *moves):
        """Make moves such as "9S-6": by a click where a card has one place to go, else a drag."""
        for move in moves:
            card, target = move.split("-")
            before = int(self.page.locator(".game-moves").inner_text())
            places = self.strip(card).get_attribute("aria-label")
            if " or " in places or card[0] == "K":
                self.drag(card, target)
            else:
                self.click(card)
            self.expect_moves(before + 1)


class Finger:
    """A touch that can be held and moved, which Playwright's own touchscreen cannot do."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def down(self, x, y):
        self._send("touchStart", [{"x": x, "y": y}])

    def move(self, x, y):
        self._send("touchMove", [{"x": x, "y": y}])

    def up(self):
        self._send("touchEnd", [])

    def flick(self, start, end):
        """A drag that is let go at speed. Its times are given, so a busy machine cannot slow it."""
        began = time.time()
        for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
            x, y = (a + (b - a) * step / 4 for a, b in zip(start, end, strict=True))
            points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
            self._send(kind, points, timestamp=began + step * 0.008)

    def cancel(self):
        self._send("touchCancel", [])

    def _send(self, kind, points, **more):
        event = {"type": kind, "touchPoints": points, **more}
        self.session.send("Input.dispatchTouchEvent", event)
