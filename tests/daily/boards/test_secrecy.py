"""What nobody may learn until a board closes, and what they may watch once it has."""

import json
import re
from collections import defaultdict

import pytest

from daily import moderation
from daily.boards.store import ensure_boards
from daily.models import Board, Entry
from tests.daily.playing import (
    TODAY,
    TOMORROW,
    finish,
    hide,
    league_of,
    line_of,
    read,
    refusal,
    start,
)
from tests.support.api import ApiClient
from tests.support.positions import face_down_cards

BOARD = f"daily/{TODAY}/kings"
CARD = re.compile(r"(?<![\w:-])[A2-9TJQK][CDHS]\b")


def every_read(client, **values):
    """The reply of every GET route in the schema, so that a new route is checked too."""
    paths = json.loads(client.get("/api/v1/schema").content)["paths"]
    return {
        path: client.get(path.format_map(defaultdict(lambda: 1, values)))
        for path, methods in paths.items()
        if "get" in methods and not path.endswith("schema")
    }


@pytest.mark.slow
def test_no_route_gives_away_an_open_or_future_board(ann, bob, guest, win, clock, run_worker):
    rivals_game = win(bob)
    own_game, league = start(ann), league_of(ann, bob)
    deal, next_deal = Board.objects.get().deal, ensure_boards(TOMORROW)[0].deal
    run_worker()
    clock.set("2027-03-10 23:59")
    face_up = set(CARD.findall(deal.position)) - face_down_cards(deal.position)
    assert len(face_up) == 31
    seen = set()
    for client, game, day, code in (
        (ann, own_game, TODAY, deal.code),
        (ann, league, TODAY, deal.code),
        (ann, rivals_game, TOMORROW, next_deal.code),
        (guest, rivals_game, TODAY, deal.code),
    ):
        values = {"id": game["id"], "date": day, "variant": "kings", "username": "bob"}
        for path, response in every_read(client, code=code, **values).items():
            text = response.getvalue().decode()
            assert response.status_code < 500, path
            assert set(CARD.findall(text)) <= (face_up if client is ann else set()), path
            assert not re.search(r"[CDHS]-[1-7F]\b", text), path
            for secret in (deal.code, next_deal.code, str(deal.fingerprint), rivals_game["id"]):
                assert secret not in text, path
            assert game is own_game or "{" not in path or not CARD.search(text), path
            seen |= set(CARD.findall(text))
    assert seen == face_up


def test_even_a_winner_waits_for_the_close_to_have_the_deals_code(ann, win, clock):
    game = win(ann)
    code = Board.objects.get().deal.code
    clock.set("2027-03-11 00:59:59")
    again = ann.post_json("/api/v1/games", {"variant": "kings", "deal": code})
    assert refusal(again) == refusal(ann.get(f"/api/v1/deals/{code}")) == (404, "not_found")
    assert read(ann, BOARD)["deal"] is ann.game(game)["deal"] is None

    clock.advance(seconds=1)
    assert read(ann, BOARD)["deal"] == ann.game(game)["deal"] == code


def test_anyone_can_watch_a_win_at_its_pace_and_the_solvers_line(ann, guest, clock):
    game = start(ann)
    line = line_of(game)
    clock.advance(seconds=7)
    game = ann.play(game, line[0], "undo")
    clock.advance(seconds=93)
    won = finish(ann, game)
    clock.advance(days=1)

    replay = read(guest, f"{BOARD}/replays/ann")
    assert (replay["elapsed_ms"], replay["undos"], replay["assisted"]) == (100_000, 1, False)
    assert [(frame["action"], frame["at_ms"]) for frame in replay["frames"]] == [
        *((None, 0), (line[0], 7000), ("undo", 7000)),
        *((move, 100_000) for move in line),
    ]
    frames = read(guest, f"{BOARD}/solution")["frames"]
    assert [frame["action"] for frame in frames] == [None, *line]
    assert (frames[0]["position"].count("??"), frames[-1]["position"]) == (21, won["position"])


@pytest.mark.parametrize(
    ("why", "watchers"), [("hidden", ["ann", "bob"]), ("held", ["ann"]), ("disqualified", ["ann"])]
)
def test_a_replay_is_only_for_those_who_can_see_the_win(ann, bob, guest, win, clock, why, watchers):
    league_of(ann, bob)
    win(ann, seconds=1 if why == "held" else 300)
    hide(ann, why == "hidden")
    if why == "disqualified":
        moderation.disqualify(Entry.objects.get(), "A second account scouted the deal.")
    clock.advance(days=1)
    clients = {"ann": ann, "bob": bob, "cyd": ApiClient.logged_in("cyd"), "guest": guest}
    for name, client in clients.items():
        status = client.get(f"/api/v1/{BOARD}/replays/ann").status_code
        assert status == (200 if name in watchers else 404), name
