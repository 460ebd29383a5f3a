"""What a reader who only follows `race:CODE` is told of changes that the time alone makes."""

import time

from tests.games.races.racing import begin, do, gather, get, make, read, win
from tests.support.api import ApiClient


def follow(client, code, **options):
    return client.get("/api/v1/live", {"topics": f"race:{code}"}, **options)


def seconds_ahead(moments):
    return [round(moment - time.time(), 3) for moment in moments]


def known_to_a_new_follower(client, race):
    [moments] = follow(client, race["code"]).subscription.moments.values()
    return seconds_ahead(moments)


def sent_to_followers(messages):
    return seconds_ahead(moment for _, _, *later in messages for moment in later)


def test_the_start_and_the_end_are_marked_for_followers_old_and_new(ann, bob, clock, published):
    race = gather(ann, bob)
    assert known_to_a_new_follower(bob, race) == []
    assert sent_to_followers(published(lambda: do(ann, race, "start"))) == [5, 1805]
    assert known_to_a_new_follower(bob, race) == [5, 1805]
    clock.shift(100)
    assert sent_to_followers(published(lambda: win(ann, race))) == [180]
    assert known_to_a_new_follower(bob, race) == [180]
    assert sent_to_followers(published(lambda: win(bob, race))) == []
    assert known_to_a_new_follower(bob, race) == []


def test_a_programs_win_is_marked_too(ann, run_worker):
    race = make(ann, "easy", pace="quick")
    run_worker()
    race = read(ann, race)
    won = 5 + race["players"][1]["progress"][-1][0] / 1000
    assert known_to_a_new_follower(ann, race) == [5, won, won + 180]


def test_wrong_codes_in_topics_count_against_their_own_address_alone(ann, bob, guest, clock):
    race = begin(clock, ann, bob)
    statuses = [follow(ApiClient(), f"{guess:06}").status_code for guess in range(21)]
    assert statuses == [404] * 20 + [429]
    assert get(guest, race).status_code == follow(guest, race["code"]).status_code == 429
    assert follow(ApiClient(), race["code"], REMOTE_ADDR="192.0.2.7").status_code == 200
    assert read(bob, race)["joined"]
