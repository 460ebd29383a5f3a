"""In a burst, readers share a second's leaderboard."""

import time

import pytest
from django.core.cache import cache

from config.base.bursts import BURST_KEY
from daily import moderation, scheduling
from daily.models import Board, Entry
from tests.daily.playing import TODAY, finish, hide, leaderboard, names, read, start


@pytest.fixture
def playing(ann, bob, guest, clock):
    """Ann has won, Bob is about to, and someone has just read the lists in a burst."""
    first, second = start(ann), start(bob)
    clock.advance(seconds=300)
    finish(ann, first)
    clock.advance(seconds=60)
    cache.set(BURST_KEY, True, 60)
    assert leaders(guest) == (["ann"], ["ann"], 1)
    return second


def leaders(client):
    lists = leaderboard(client), read(client, "standings")
    return *(names(one["results"]) for one in lists), read(client, "daily")["boards"][0]["wins"]


def test_a_second_reader_makes_no_query_for_the_lists(playing, guest, django_assert_num_queries):
    with django_assert_num_queries(0):
        guest.get(f"/api/v1/daily/{TODAY}/kings/leaderboard")


def test_a_winner_sees_their_row_at_once_and_others_by_the_nudge(
    playing, bob, guest, clock, published
):
    events = published(lambda: finish(bob, playing))
    assert leaders(bob)[:2] == (["ann", "bob"], ["ann", "bob"])
    assert (leaderboard(bob)["count"], leaderboard(bob)["me"]["rank"]) == (2, 2)
    assert leaders(guest) == (["ann"], ["ann"], 1)

    [moment] = {event[2] for event in events if event[0] == f"board:{TODAY}:kings"}
    assert moment == time.time() + 1
    clock.advance(seconds=1)
    assert leaders(guest) == (["ann", "bob"], ["ann", "bob"], 2)


def test_with_no_burst_a_win_shows_at_once(playing, bob, guest):
    cache.delete(BURST_KEY)
    finish(bob, playing)
    assert leaders(guest) == (["ann", "bob"], ["ann", "bob"], 2)


@pytest.mark.parametrize(
    "act",
    [
        lambda ann: moderation.disqualify(Entry.objects.get(player=ann.player), "A reason"),
        lambda ann: moderation.ban(ann.user),
        lambda ann: scheduling.void(Board.objects.get(date=TODAY)),
        hide,
    ],
    ids=["disqualified", "banned", "voided", "hidden"],
)
def test_moderation_shows_at_once(playing, ann, guest, act):
    act(ann)
    assert leaders(guest) == ([], [], 0)
