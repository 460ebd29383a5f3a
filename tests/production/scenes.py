"""What must hold on the embedded default and in production alike."""

from functools import partial

from tests.support.client import Client
from tests.support.crowd import enrol
from tests.support.player import BOARD
from tests.support.racing import race
from tests.support.servers import wait_until


def keeps_playing(crowd, actions=3):
    """Wait until every player has had a few more actions acknowledged."""

    def totals():
        journals = (player.journal for player in crowd.players)
        return [sum(map(len, list(journal.acknowledged.values()))) for journal in journals]

    def advanced():
        if crowd.playing.done():
            crowd.playing.result()
        return all(now >= then + actions for now, then in zip(totals(), before, strict=True))

    before = totals()
    wait_until(advanced, "every player to play on")


def racing_copies_count_once(site):
    board, [client] = enrol(site, 1)
    tabs = [Client(site.port, client.cookies["sessionid"]) for _ in range(20)]
    players_before = client.get(BOARD).body["players"]

    def twenty(path, body=None):
        return race([partial(tab.post, path, body) for tab in tabs])

    starts = twenty(f"{BOARD}/play")
    assert sorted(reply.status for reply in starts) == [200] * 19 + [201]
    [game_id] = {reply.body["id"] for reply in starts}
    actions = f"/api/v1/games/{game_id}/actions"

    first, *middle, last = board.line
    moves = twenty(actions, {"version": 0, "actions": [first]})
    assert {(reply.status, reply.body["version"]) for reply in moves} == {(200, 1)}

    client.post(actions, {"version": 1, "actions": middle})
    wins_before = client.get(BOARD).body["wins"]
    wins = twenty(actions, {"version": len(middle) + 1, "actions": [last]})
    assert {(reply.status, reply.body["status"]) for reply in wins} == {(200, "won")}
    assert len({reply.body["elapsed_ms"] for reply in wins}) == 1
    after = client.get(BOARD).body
    assert (after["players"], after["wins"]) == (players_before + 1, wins_before + 1)
    assert after["me"]["moves"] == len(board.line)


def a_worker_reviews_a_game(site):
    client = Client(site.port)
    path = f"/api/v1/games/{client.post('/api/v1/games', {'variant': 'easy'}).body['id']}"
    client.post(f"{path}/actions", {"version": 0, "actions": ["resign"]})
    wait_until(lambda: client.get(f"{path}/review").body["state"] == "done", "a review", 120)
