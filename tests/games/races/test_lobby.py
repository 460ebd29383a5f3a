import pytest

from games.races import guest_names
from games.races.models import Lobby
from games.races.tasks import prune
from tests.games.races.racing import (
    RACES,
    ask,
    begin,
    column,
    do,
    gather,
    get,
    make,
    own,
    read,
    refusal,
    win,
)
from tests.support.api import ApiClient
from tests.support.fair_deals import pooled_fair

pytestmark = pytest.mark.postgresql


def test_a_stranger_opens_a_lobby_and_others_join_once_each(guest, ann):
    race = make(guest, "hard")
    assert (race["state"], race["starts_at"], race["game"]) == ("lobby", None, None)
    assert own(race)["name"] in guest_names.NAMES
    do(ann, {"code": race["code"].lower()}, "join")
    race = do(ann.another_tab(), race, "join")
    assert column(race, "mine") == [False, True]
    assert column(race, "host") == [True, False]
    assert column(read(ApiClient(), race), "mine") == [False, False]


def test_guests_names_differ_and_cannot_be_usernames():
    taken = set()
    for _ in guest_names.NAMES:
        taken.add(guest_names.guest_name(7, taken))
    assert taken == set(guest_names.NAMES)
    assert all(" " in name for name in taken)


def test_only_the_host_chooses_and_starts_and_the_deal_is_a_fair_one(ann, bob):
    deal = pooled_fair("tough", "hard")
    race = make(ann)
    assert refusal(ask(ann, race, "start")) == (409, "too_few_players")
    do(bob, race, "join")
    address, choice = f"{RACES}/{race['code']}", {"variant": "hard", "grade": "tough"}
    assert refusal(bob.send("PUT", address, choice)) == (403, "not_host")
    assert refusal(ask(bob, race, "start")) == (403, "not_host")
    assert ann.send("PUT", address, choice).json()["grade"] == "tough"

    started = do(ann, race, "start")

    assert started["state"] == "countdown"
    assert do(ann, race, "start") == started
    assert Lobby.objects.get().races.get().deal == deal
    assert refusal(ann.send("PUT", address, choice)) == (409, "race_on")


def test_the_longest_waiting_player_takes_over_from_a_host_who_leaves(ann, bob, cat, clock):
    race = gather(ann, bob, cat)
    assert do(ann, race, "leave") == do(ann, race, "leave")
    clock.shift(1)
    race = do(ann, race, "join")
    assert column(race, "name") == ["bob", "cat", "ann"]
    assert column(race, "host") == [True, False, False]


def test_a_host_who_is_away_is_passed_over_until_they_return(ann, bob, clock):
    race = gather(ann, bob)
    clock.shift(89)
    assert column(read(bob, race), "host") == [True, False]
    clock.shift(1)
    assert column(read(bob, race), "presence") == ["away", "here"]
    assert column(read(bob, race), "host") == [False, True]
    assert column(read(ann, race), "host") == [True, False]


def test_nobody_who_is_away_is_entered(ann, bob, cat, guest, clock, published):
    race = gather(ann, bob, cat, guest)
    clock.shift(90)
    read(bob, race)
    assert published(lambda: do(bob, race, "away")) == [[f"race:{race['code']}", {"changed": True}]]
    assert own(do(bob, race, "away"))["presence"] == "away"
    assert refusal(ask(ann, race, "start")) == (409, "too_few_players")

    read(cat, race)
    assert column(do(ann, race, "start"), "name") == ["ann", "cat"]
    clock.shift(5)
    back = read(bob, race)
    assert (back["game"], own(back)["status"], own(back)["presence"]) == (None, "waiting", "here")
    assert bob.get(RACES).json()["count"] == 0


def test_an_open_stream_counts_as_being_there_unless_the_page_has_left(ann, bob, cat, clock):
    race = gather(ann, bob, cat)
    do(cat, race, "away")
    clock.shift(100)
    streams = [one.get("/api/v1/live", {"topics": f"race:{race['code']}"}) for one in (bob, cat)]
    assert column(read(ann, race), "presence") == ["here", "here", "away"]
    clock.shift(100)
    assert column(read(ann, race), "presence") == ["here", "away", "away"]
    for stream in streams:
        [repeated] = stream.subscription.follow_calls
        repeated()
    assert column(read(ann, race), "presence") == ["here", "here", "away"]


def test_reading_past_results_is_not_being_there(ann, bob, clock):
    race = begin(clock, ann, bob)
    win(ann, race)
    win(bob, race)
    do(bob, race, "away")
    for rest in ("/results/1", f"/results/1/{race['players'][0]['id']}"):
        read(bob, race, rest)
    assert column(do(ann, race, "rematch"), "presence") == ["here", "away"]


def test_a_code_may_have_a_hyphen_or_a_full_stop(ann, bob):
    code = make(ann)["code"]
    for typed in (f"{code[:3]}-{code[3:]}", f"{code}."):
        assert do(bob, {"code": typed}, "join")["code"] == code
        assert bob.get(f"/race/{typed}").status_code == 200


def test_a_removed_player_stays_out_but_nobody_is_removed_while_racing(ann, bob, cat, clock):
    race = gather(ann, bob, cat)
    _, bobs, cats = (f"{RACES}/{race['code']}/players/{id}" for id in column(race, "id"))
    assert refusal(bob.send("DELETE", cats)) == (403, "not_host")
    assert column(ann.send("DELETE", cats).json(), "name") == ["ann", "bob"]
    assert read(cat, race)["removed"]
    assert refusal(ask(cat, race, "join")) == (403, "removed")
    do(ann, race, "start")
    assert refusal(ann.send("DELETE", bobs)) == (409, "race_on")


def test_a_full_finished_or_unknown_race_says_so(ann, bob):
    race = gather(ann, *(ApiClient() for _ in range(9)))
    assert refusal(ask(bob, race, "join")) == (409, "race_full")
    do(ann, race, "join")

    race = make(ann)
    assert do(ann, race, "leave")["closed"]
    assert refusal(ask(bob, race, "join")) == (409, "race_finished")

    for code in ("222222", "%00", "x" * 5000):
        assert refusal(ask(bob, {"code": code}, "join")) == (404, "not_found")


def test_making_lobbies_and_trying_codes_are_limited(ann, bob, clock):
    race, *_ = [make(ann) for _ in range(10)]
    assert refusal(ann.post_json(RACES, {"variant": "easy"})) == (429, "rate_limited")
    statuses = [get(bob, {"code": f"{guess:06}"}).status_code for guess in range(21)]
    assert statuses == [404] * 20 + [429]
    assert get(bob, race).status_code == 429
    assert get(ann, race).status_code == 200
    clock.shift(60)
    assert get(bob, race).status_code == 200


def test_abandoned_lobbies_are_pruned_and_results_kept(ann, bob, clock):
    gather(ann, bob)
    raced = begin(clock, ann, bob)
    clock.shift(24 * 3600)
    fresh = make(ann)
    prune()
    assert {lobby.code for lobby in Lobby.objects.all()} == {raced["code"], fresh["code"]}
    assert Lobby.objects.get(code=raced["code"]).races.get().is_settled
