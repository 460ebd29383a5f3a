import pytest

from config.base.errors import ApiError
from daily import moderation, scheduling
from daily.boards.store import ensure_boards, ensure_todays_boards
from games.deals.store import record_sightings
from tests.daily.playing import (
    TODAY,
    TOMORROW,
    finish,
    leaderboard,
    league_of,
    ranked,
    read,
    result,
    start,
)
from tests.support.api import ApiClient

pytestmark = pytest.mark.postgresql


def test_a_held_win_can_be_approved_disqualified_and_each_reversed(ann):
    result("bob", 300)
    entry = result("ann", 2)
    for act, state, order in (
        (moderation.approve, "ranked", ["ann", "bob"]),
        (lambda entry: moderation.disqualify(entry, "Scripted."), "disqualified", ["bob"]),
        (moderation.reinstate, "ranked", ["ann", "bob"]),
        (moderation.withdraw_approval, "held", ["bob"]),
    ):
        for _ in range(2):
            assert act(entry).state == leaderboard(ann)["me"]["state"] == state
        assert ranked(ann) == order


def test_a_disqualified_player_is_told_why_and_winning_changes_nothing(ann, clock):
    game = start(ann)
    moderation.disqualify(ann.player.entries.get(), " A second account. ")
    clock.advance(seconds=300)
    finish(ann, game)
    me = leaderboard(ann)["me"]
    assert me["reason"] == "Staff disqualified this game: A second account."
    assert (me["state"], ranked(ann)) == ("disqualified", [])


def test_a_disqualification_needs_a_reason_and_an_approval_a_held_win(ann):
    entry = result("ann", 300)
    for reason in (" ", "x" * 201):
        with pytest.raises(ApiError, match="Give a reason"):
            moderation.disqualify(entry, reason)
    with pytest.raises(ApiError, match="never held"):
        moderation.approve(entry)
    assert ranked(ann) == ["ann"]


def test_a_ban_empties_every_ranking_and_lifting_it_restores_them(ann, bob):
    league = league_of(ann, bob)
    result("ann", 200)
    result("bob", 300)
    moderation.ban(ann.user)
    assert ranked(bob) == ranked(bob, league=league["id"]) == ["bob"]
    assert read(bob, f"leagues/{league['id']}")["owner"] == "bob"
    assert read(ann, "me")["username"] is None
    moderation.unban(ann.user)
    assert ranked(bob) == ranked(bob, league=league["id"]) == ["ann", "bob"]


def test_lifting_a_ban_keeps_an_earlier_disqualification(ann, guest):
    moderation.disqualify(result("ann", 200), "Scripted.")
    for active in (False, True):
        ann.user.is_active = active
        ann.user.save()
    assert ranked(guest) == []


def test_a_voided_board_has_no_ranking_and_gives_no_points(ann, bob, clock):
    result("ann", 600)
    clock.advance(days=1)
    result("ann", 200)
    result("cyd", 250)
    result("dee", 250, assisted=True)
    held, game = result("eve", 1), start(bob)
    for _ in range(2):
        scheduling.void(held.board)
    clock.advance(seconds=300)
    finish(bob, game)
    assert moderation.approve(held).state == "unranked"

    for client in (ann, bob):
        board = leaderboard(client)
        assert (board["board"]["voided"], board["me"]["state"]) == (True, "unranked")
        assert (board["count"], board["assisted"]["count"], board["histogram"]) == (0, 0, [])
    for period in ("week", "month", "all"):
        assert read(ann, "standings", period=period)["results"] == [
            {"rank": 1, "username": "ann", "points": 160, "wins": 1, "total_ms": 600_000}
        ]


@pytest.mark.parametrize(
    ("moment", "state"), [("before", "unranked"), ("during", "unranked"), ("after", "ranked")]
)
def test_a_reveal_unranks_a_game_that_is_not_yet_won(ann, clock, moment, state):
    deal = ensure_todays_boards()[0].deal
    for step in ("before", "start", "during", "finish", "after"):
        if step == moment:
            record_sightings(ann.player.pk, [deal.pk])
        elif step == "start":
            game = start(ann)
        elif step == "finish":
            finish(ann, game)
        clock.advance(seconds=100)
    assert leaderboard(ann)["me"]["state"] == state


def test_a_reveal_follows_its_deal_to_another_day(db, clock):
    ann = ApiClient.logged_in("ann", is_staff=True)
    clock.advance(days=-1)
    first, second = ensure_boards(TODAY)[0], ensure_boards(TOMORROW)[0]
    record_sightings(ann.player.pk, [first.deal_id])
    scheduling.swap(first, second)
    clock.set(TODAY)
    assert read(ann, "daily/today/kings")["revealed"] is False
    assert result("ann", 300).state == "ranked"
    clock.set(TOMORROW)
    assert read(ann, "daily/today/kings")["revealed"] is True
    assert (result("ann", 300).state, result("bob", 300).state) == ("unranked", "ranked")
