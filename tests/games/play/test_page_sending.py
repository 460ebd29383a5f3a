"""The load generator's players send their moves when the page does."""

import pytest

from games.rules import VARIANTS, parse_position
from tests.support.page_sending import RECORDING, SendQueue


@pytest.mark.parametrize("game", RECORDING["games"])
def test_the_generator_sends_what_the_page_was_recorded_sending(game):
    queue = SendQueue(parse_position(VARIANTS["kings"], RECORDING["deal"]))
    requests = []

    def send_if_due(now):
        if queue.due <= now:
            at_ms = round(queue.due * 1000)
            requests.append(f"{at_ms} {' '.join(action for action, _ in queue.pop())}")

    for at_ms, action in map(str.split, game["taken"].split(", ")):
        send_if_due(int(at_ms) / 1000)
        queue.push(action, int(at_ms) / 1000)
        send_if_due(int(at_ms) / 1000)

    assert requests == game["requests"].split(", ")
