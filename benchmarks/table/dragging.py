"""The frames of a drag of 15 cards on a full table, from the first touch to the last move."""

import math
from itertools import pairwise

from benchmarks.table.phone import Phone

SLOWDOWN = 4
TOUCH_MOVES = 120
SETTLING_MS = 2500

# The King of diamonds carries fourteen cards, and has five places to go.
POSITION = (
    "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S KD QC JD TC 9D 8C 7D 6C 5D 4C 3D 2C AD 2H AS / "
    "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH / KC QD JC TD 9C 8D 7C 6D 5C 4D 3C 2D AC / "
    "- / - / - / -"
)

RECORD_FRAMES = """() => {
    window.frameTimes = [];
    const record = () => { frameTimes.push(performance.now()); requestAnimationFrame(record) };
    requestAnimationFrame(record);
}"""


def drag_frames_ms(phone: Phone) -> list[float]:
    with phone.first_visit() as (page, devtools):
        page.request.get("/api/v1/me")
        token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
        options = {"variant": "kings", "position": POSITION}
        game = page.request.post(
            "/api/v1/games", data=options, headers={"X-CSRFToken": token}
        ).json()
        page.goto(f"/game/{game['id']}")
        page.get_by_role("button", name="Skip").click()
        card = page.get_by_role("option", name="King of diamonds").bounding_box()
        assert card
        page.wait_for_timeout(SETTLING_MS)

        def touch(kind: str, turn: float) -> None:
            """The finger goes round an oval that crosses every pile."""
            x = card["x"] + 20 + 160 * (1 - math.cos(turn))
            y = card["y"] + 8 + 150 * math.sin(turn)
            event = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            devtools.send("Input.dispatchTouchEvent", event)

        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(RECORD_FRAMES)
        touch("touchStart", 0)
        for step in range(1, TOUCH_MOVES + 1):
            touch("touchMove", math.tau * step / TOUCH_MOVES)
        times = page.evaluate("frameTimes")
        assert page.locator(".card[data-lifted]").count() == 15
        assert page.locator(".landing.legal.on").count() == 5
        return [later - earlier for earlier, later in pairwise(times)]
