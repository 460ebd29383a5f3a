"""Every kind of write at once, through the API, from several tabs of the same few players."""

import random
from contextlib import suppress
from functools import partial

import pytest

from accounts.models import Player, User
from config.base.errors import Refusal
from daily import moderation
from daily.models import Entry, League
from games.models import Game
from tests.daily.playing import league_of, line_of, start
from tests.daily.rankings.test_tallies import assert_rankings_match_entries
from tests.support.api import PASSWORD, ApiClient
from tests.support.racing import race

pytestmark = pytest.mark.django_db(transaction=True)

API = "/api/v1"


def as_staff(act, *arguments):
    """Staff may find that the player has just gone."""
    with suppress(Refusal, Player.DoesNotExist):
        act(*arguments)


def writes_of(client, league):
    daily, shuffle = start(client), client.new_game("easy")
    line, entry = line_of(daily), Entry.objects.get(game=daily["id"])
    in_league = f"{API}/leagues/{league['id']}"
    requests = [
        ("POST", f"{API}/games/{daily['id']}/actions", {"version": 0, "actions": line}),
        ("POST", f"{API}/games/{daily['id']}/actions", {"version": 0, "actions": line[:3]}),
        ("POST", f"{API}/games/{daily['id']}/hint"),
        ("POST", f"{API}/games/{shuffle['id']}/actions", {"version": 0, "actions": ["resign"]}),
        ("POST", f"{API}/games", {"variant": "easy"}),
        ("POST", f"{API}/daily/today/kings/play"),
        ("PATCH", f"{API}/me", {"listed": False}),
        ("POST", f"{API}/invites/{league['invite_code']}/join"),
        ("POST", f"{in_league}/leave"),
        ("GET", in_league),
        ("POST", f"{API}/leagues", {"name": "Cheechakos"}),
        ("POST", f"{API}/me/delete", {"password": PASSWORD}),
    ]
    client.get(f"{API}/me")
    return [
        *(partial(client.another_tab().send, *request) for request in requests),
        partial(as_staff, moderation.ban, client.user),
        partial(as_staff, moderation.disqualify, entry, "Scripted."),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_writes_fails_or_leaves_a_ranking_wrong(seed, settings):
    settings.YUKON_MIN_MS_PER_MOVE = 0
    chance = random.Random(seed)
    clients = [ApiClient.logged_in(f"p{n}") for n in range(4)]
    league = league_of(*clients[:2])
    chosen = [w for c in clients for w in chance.sample(writes_of(c, league), 8)]

    replies = [reply for reply in race(chosen) if reply is not None]

    assert max(reply.status_code for reply in replies) < 500
    deletions = [reply for reply in replies if reply.wsgi_request.path == f"{API}/me/delete"]
    assert User.objects.count() == 4 - sum(reply.status_code == 204 for reply in deletions)
    assert not League.objects.filter(members=None).exists()
    assert all(game.version == game.log.count() for game in Game.objects.all())
    assert_rankings_match_entries()


@pytest.mark.parametrize("attempt", range(3))
def test_an_account_is_deleted_whatever_its_other_tabs_do(attempt):
    ann = ApiClient.logged_in("ann")
    *others, delete, _, _ = writes_of(ann, league_of(ann))

    *replies, deletion = race([*others, delete])

    assert deletion.status_code == 204
    assert max(reply.status_code for reply in replies) < 500
    assert not User.objects.exists()
    assert not Game.objects.filter(player__is_deleted=False, board_date__isnull=False).exists()
    assert not League.objects.exists()
    assert_rankings_match_entries()
