"""Every kind of write at once, through the API, from several tabs of the same few players."""

import random
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection

from accounts.models import Player, User
from accounts.players import delete_user
from config.base.errors import ApiError
from daily import moderation
from daily.leagues.models import League
from daily.models import Entry
from daily.reminders import queue
from daily.reminders.models import Subscriber
from games.log import read_log
from games.models import Game
from tests.accounts.login.conftest import PASSKEYS, Browser
from tests.daily.playing import NOON, league_of, line_of, start
from tests.daily.rankings.test_tallies import assert_rankings_match_entries
from tests.games.races import racing
from tests.support.api import PASSWORD, ApiClient
from tests.support.racing import race

pytestmark = pytest.mark.django_db(transaction=True)

API = "/api/v1"


def unless_gone(act, *arguments):
    """Staff or a worker may find that the player has just gone."""
    with suppress(ApiError, Player.DoesNotExist):
        act(*arguments)


def gather(clock, count):
    """Players who are in one race. The first two share a league."""
    clients = [ApiClient.logged_in(f"p{n}") for n in range(count)]
    return clients, league_of(*clients[:2]), racing.begin(clock.traveller, *clients)


def account_writes(client):
    """These go through allauth, which takes none of our locks."""
    tab = Browser()
    tab.log_in(client.user.username)
    credential = tab.device.create(tab.allauth("GET", f"{PASSKEYS}?passwordless"))
    return [
        partial(tab.allauth, "POST", PASSKEYS, {"credential": credential}),
        partial(tab.allauth, "POST", "account/email", {"email": f"{client.user}@example.org"}),
    ]


def writes_of(client, league, lobby, mate):
    daily, shuffle = start(client), client.new_game("easy")
    line, entry = line_of(daily), Entry.objects.get(game=daily["id"])
    in_league, in_race = f"{API}/leagues/{league['id']}", f"{API}/races/{lobby['code']}"
    raced = racing.game_of(client, lobby)
    Subscriber.objects.create(player=client.player, time_zone="UTC", due_at=NOON)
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
        ("POST", f"{API}/games/{raced['id']}/actions", {"version": 0, "actions": line_of(raced)}),
        ("POST", f"{in_race}/leave"),
        ("POST", f"{in_race}/rematch"),
        ("POST", f"{in_league}/race", {"variant": "easy"}),
        ("PUT", f"{in_league}/days/today/kings/reactions/{mate.user}", {"kind": "star"}),
        ("POST", f"{API}/reports", {"kind": "name", "username": str(mate.user)}),
        ("POST", f"{API}/reports", {"kind": "league", "league": league["id"]}),
        ("PATCH", f"{API}/reminders", {"week": True}),
        ("POST", f"{API}/me/delete", {"password": PASSWORD}),
    ]
    client.get(f"{API}/me")
    return [
        *account_writes(client),
        partial(unless_gone, queue.take_batch),
        *(partial(client.another_tab().send, *request) for request in requests),
        partial(unless_gone, moderation.ban, client.user),
        partial(unless_gone, moderation.disqualify, entry, "Scripted."),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_writes_fails_or_leaves_a_ranking_wrong(seed, settings, clock):
    settings.YUKON_MIN_MS_PER_MOVE = 0
    chance = random.Random(seed)
    clients, league, lobby = gather(clock, 4)
    mates = [clients[n ^ 1] for n in range(4)]
    writes = [writes_of(c, league, lobby, mate) for c, mate in zip(clients, mates, strict=True)]
    chosen = [write for own in writes for write in chance.sample(own, 10)]

    replies = [reply for reply in race(chosen) if reply is not None]

    assert max(reply.status_code for reply in replies) < 500
    deletions = [reply for reply in replies if reply.wsgi_request.path == f"{API}/me/delete"]
    assert User.objects.count() == 4 - sum(reply.status_code == 204 for reply in deletions)
    assert not League.objects.filter(members=None).exists()
    assert all(game.version == len(read_log(game)) for game in Game.objects.all())
    assert_rankings_match_entries()


@pytest.mark.slow
@pytest.mark.parametrize("attempt", range(3))
def test_an_account_is_deleted_whatever_its_other_tabs_do(attempt, clock):
    (ann, bob), league, lobby = gather(clock, 2)
    start(bob)
    *others, delete, _, _ = writes_of(ann, league, lobby, bob)

    *replies, deletion = filter(None, race([*others, delete]))

    assert deletion.status_code == 204
    assert max(reply.status_code for reply in replies) < 500
    assert User.objects.get() == bob.user
    assert Game.objects.get(player__is_deleted=False, board_date__isnull=False).player == bob.player
    assert League.objects.get().members.get().player == bob.player
    assert_rankings_match_entries()


@pytest.mark.parametrize("table", ["reminders_subscriber", "accounts_user"])
def test_a_row_added_at_the_last_moment_does_not_fail_a_deletion(ann, table):
    Subscriber.objects.create(player=ann.player, time_zone="UTC", due_at=NOON)
    writes, started = [queue.take_batch, *account_writes(ann)], []

    def let_others_in(execute, sql, *rest):
        if sql.startswith(f'DELETE FROM "{table}"'):
            started.append(thread.submit(race, writes))
            wait(started, timeout=0.5)
        return execute(sql, *rest)

    with ThreadPoolExecutor(1) as thread, connection.execute_wrapper(let_others_in):
        delete_user(ann.user)
    _, *replies = started[0].result()
    assert [reply.status_code for reply in replies] == [401, 401]
    assert not User.objects.exists()
