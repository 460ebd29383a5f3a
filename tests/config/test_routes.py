"""Walks every route of the API as each kind of caller."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from drf_spectacular.generators import SchemaGenerator

from config.site.pages.summaries import PAGES
from daily.models import Board
from daily.moderation import approve
from games.models import Game
from games.races.models import Lobby
from tests.support.api import ApiClient
from tests.support.heads import Head

BOARD = "daily/{date}/{variant}"
REACTION = "leagues/{id}/days/{date}/{variant}/reactions/{username}"
SEASON = "leagues/{id}/seasons/{season}"
ANYONE = (200, 200, 200, 200)
MEMBERS = (401, 401, 200, 200)
OWNER = (401, 404, 404, 200)
LEAGUE_OWNER = (401, 401, 404, 200)

# The status for a stranger, a guest, another user (who may be staff), and the owner.
ROUTES = {
    "GET calendar": ANYONE,
    "GET daily": ANYONE,
    f"GET {BOARD}": ANYONE,
    f"GET {BOARD}/adjacent": ANYONE,
    f"GET {BOARD}/leaderboard": ANYONE,
    f"GET {BOARD}/mates": MEMBERS,
    f"GET {BOARD}/mates/{{username}}": (401, 401, 404, 404),
    f"POST {BOARD}/play": (401, 401, 201, 200),
    f"GET {BOARD}/replays/{{username}}": (403, 403, 403, 200),
    f"POST {BOARD}/replays/{{username}}/race": (403, 403, 403, 403),
    f"GET {BOARD}/solution": (403, 403, 403, 200),
    "GET deals/{code}": ANYONE,
    "GET entrance": ANYONE,
    "POST entrance/provider": (400, 400, 400, 400),
    "GET games": ANYONE,
    "POST games": (201, 201, 201, 201),
    "GET games/{id}": OWNER,
    "POST games/{id}/actions": OWNER,
    "POST games/{id}/hint": OWNER,
    "POST games/{id}/odds": OWNER,
    "GET games/{id}/scores": (401, 404, 404, 409),
    "POST games/{id}/try": (401, 404, 404, 409),
    "GET games/{id}/progress": OWNER,
    "GET games/{id}/review": (401, 404, 404, 409),
    "GET games/{id}/solution": (401, 404, 404, 409),
    "GET invites/{code}": ANYONE,
    "POST invites/{code}/join": MEMBERS,
    "GET leagues": MEMBERS,
    "POST leagues": (401, 401, 201, 201),
    "GET leagues/{id}": LEAGUE_OWNER,
    "PUT leagues/{id}": LEAGUE_OWNER,
    "DELETE leagues/{id}": (401, 401, 404, 204),
    "POST leagues/{id}/leave": (401, 401, 404, 204),
    "DELETE leagues/{id}/members/{username}": (401, 401, 404, 400),
    "PUT leagues/{id}/members/{username}": LEAGUE_OWNER,
    "GET leagues/{id}/seasons": LEAGUE_OWNER,
    "POST leagues/{id}/seasons": (401, 401, 404, 201),
    f"GET {SEASON}": LEAGUE_OWNER,
    f"PATCH {SEASON}": LEAGUE_OWNER,
    f"DELETE {SEASON}": (401, 401, 404, 204),
    f"GET {SEASON}/csv": LEAGUE_OWNER,
    f"GET {SEASON}/sheet": LEAGUE_OWNER,
    f"GET {SEASON}/members/{{username}}": LEAGUE_OWNER,
    "POST leagues/{id}/race": (401, 401, 404, 201),
    "POST leagues/{id}/renew": LEAGUE_OWNER,
    "GET live": (400, 400, 400, 400),
    "PATCH leagues/{id}": LEAGUE_OWNER,
    "GET leagues/{id}/days/{date}": LEAGUE_OWNER,
    f"PUT {REACTION}": (401, 401, 404, 400),
    f"DELETE {REACTION}": (401, 401, 404, 400),
    "GET leagues/{id}/weeks/{date}": LEAGUE_OWNER,
    "GET leagues/{id}/days/{date}/csv": LEAGUE_OWNER,
    "GET leagues/{id}/days/{date}/sheet": LEAGUE_OWNER,
    "GET leagues/{id}/weeks/{date}/csv": LEAGUE_OWNER,
    "GET leagues/{id}/weeks/{date}/sheet": LEAGUE_OWNER,
    "PUT leagues/{id}/wall": LEAGUE_OWNER,
    "DELETE leagues/{id}/wall": LEAGUE_OWNER,
    "GET walls/{code}": ANYONE,
    "PUT leagues/{id}/chat": (401, 401, 404, 400),
    "DELETE leagues/{id}/chat": LEAGUE_OWNER,
    "POST leagues/{id}/chat/test": (401, 401, 404, 409),
    "GET leagues/{id}/champions": LEAGUE_OWNER,
    "GET leagues/{id}/head-to-head": LEAGUE_OWNER,
    "GET players/{username}": ANYONE,
    "GET me/name": MEMBERS,
    "PUT me/name": MEMBERS,
    "GET me": ANYONE,
    "PATCH me": MEMBERS,
    "GET me/data": MEMBERS,
    "GET me/emails": MEMBERS,
    "POST me/delete": (401, 401, 400, 400),
    "GET offline/deals": ANYONE,
    "POST offline/games": (400, 400, 400, 400),
    "GET reminders": MEMBERS,
    "PATCH reminders": MEMBERS,
    "POST reminders/devices": (401, 401, 400, 400),
    "POST reminders/devices/remove": (401, 401, 400, 400),
    "POST puzzles/next": (400, 400, 400, 400),
    "GET puzzles/record": ANYONE,
    "GET puzzles/{id}": (404, 404, 404, 404),
    "POST puzzles/{id}/answer": (400, 400, 400, 400),
    "POST puzzles/{id}/play": (401, 404, 404, 404),
    "GET race-invitations": MEMBERS,
    "GET races": ANYONE,
    "POST races": (201, 201, 201, 201),
    "GET races/{code}": ANYONE,
    "PUT races/{code}": (401, 403, 403, 200),
    "POST races/{code}/away": (401, 200, 200, 200),
    "POST races/{code}/end": (401, 403, 403, 409),
    "POST races/{code}/join": ANYONE,
    "POST races/{code}/leave": (401, 200, 200, 200),
    "DELETE races/{code}/players/{player}": (401, 403, 403, 400),
    "GET races/{code}/players/{player}/table": (401, 403, 403, 403),
    "POST races/{code}/rematch": (401, 403, 403, 200),
    "GET races/{code}/results/{number}": (404, 404, 404, 404),
    "GET races/{code}/results/{number}/{player}": (401, 404, 404, 404),
    "POST races/{code}/start": (401, 403, 403, 409),
    "POST reports": (401, 401, 400, 400),
    "GET site": ANYONE,
    "GET site/{document}": ANYONE,
    "GET me/ways-in": MEMBERS,
    "DELETE me/ways-in/{way}": (401, 401, 409, 409),
    "GET standings": ANYONE,
    "GET statistics": ANYONE,
}
BODY = {"variant": "easy", "version": 0, "actions": [], "name": "Cheechakos", "password": "wrong"}
BODY |= {"kind": "fire", "username": "Sourdough", "address": "nowhere"}
BODY |= {"role": "owner", "first_day": "2999-02-01", "last_day": "2999-02-28"}


# Where sign-up is not open, these answer 401 without a login.
RESULTS = {
    f"GET {BOARD}/leaderboard",
    f"GET {BOARD}/replays/{{username}}",
    f"POST {BOARD}/replays/{{username}}/race",
    "GET players/{username}",
    "GET standings",
    "GET walls/{code}",
}


def reply_to(client, route, world):
    method, path = route.split()
    with transaction.atomic():
        response = client.another_tab().send(method, world.fill(f"/api/v1/{path}"), BODY)
        transaction.set_rollback(True)
    return response


def test_the_walk_covers_every_route():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    published = {
        f"{method.upper()} {path.removeprefix('/api/v1/')}"
        for path, operations in paths.items()
        for method in operations
    }
    assert published == set(ROUTES)


@pytest.mark.slow
@pytest.mark.postgresql
def test_each_route_admits_whom_it_should(world, ann, bob, guest, prompt_odds):
    guest.new_game()
    staff = ApiClient.logged_in("root", is_staff=True, is_superuser=True)
    for outsider in (bob, staff):
        callers = (ApiClient(), guest, outsider, ann)
        seen = {
            route: tuple(reply_to(caller, route, world).status_code for caller in callers)
            for route in ROUTES
        }
        assert seen == ROUTES


def routes_that_name_ann(caller, world):
    replies = {route: reply_to(caller, route, world).getvalue() for route in ROUTES}
    return {route for route, body in replies.items() if re.search(rb"\bann\b", body)}


@pytest.fixture
def ann_has_results(world, ann, settings):
    """On a board that has closed, and on a shared deal. Gives that board."""
    settings.YUKON_MIN_MS_PER_MOVE = 0
    board = Board.objects.get()
    approve(board.entries.get())
    world.date = board.date
    ann.play(world.game, *Game.objects.get(pk=world.game["id"]).deal.line.split())
    with time_machine.travel(board.final_at + timedelta(minutes=1)):
        Lobby.objects.update(closes_at=timezone.now() + timedelta(hours=1))
        yield board


@pytest.mark.slow
@pytest.mark.parametrize("signup", ["invite", "closed"])
def test_only_a_races_code_shows_a_name_where_sign_up_is_not_open(
    world, ann_has_results, bob, guest, settings, signup
):
    guest.new_game()
    by_code = {"GET races/{code}"} | {
        f"POST races/{{code}}/{step}" for step in ("away", "join", "leave")
    }
    # On a Monday the standings have begun afresh.
    public = RESULTS - {"GET standings", "GET walls/{code}"} | {"GET deals/{code}"}
    assert routes_that_name_ann(guest, world) >= by_code | public | {"GET invites/{code}"}

    settings.YUKON_SIGNUP = signup

    assert routes_that_name_ann(bob, world) >= by_code | public
    assert routes_that_name_ann(guest, world) == by_code
    for caller in (ApiClient(), guest):
        assert routes_that_name_ann(caller, world) <= by_code
        assert {reply_to(caller, route, world).status_code for route in RESULTS} == {401}
        stream = caller.get("/api/v1/live", {"topics": f"board:{world.date}:kings"})
        assert stream.status_code == 401
    assert bob.get("/api/v1/live", {"topics": f"board:{world.date}:kings"}).status_code == 200


def test_a_closed_site_tells_only_members_how_many_played(
    world, ann_has_results, bob, guest, settings
):
    def counts(caller):
        board = reply_to(caller, f"GET {BOARD}", world).json()
        return {board[name] for name in ("players", "wins", "started", "won")}

    settings.YUKON_SIGNUP = "closed"
    assert min(counts(bob)) > 0
    assert counts(guest) == counts(ApiClient()) == {0}


def test_no_page_or_preview_shows_a_result_where_sign_up_is_not_open(
    world, ann_has_results, bob, guest, settings
):
    def pages_with_results(caller):
        found = set()
        for page in PAGES:
            head = Head(caller, f"{world.fill_page(page)}?by=ann")
            words = " ".join(head[tag] or "" for tag in ("title", "description", "og:image:alt"))
            if re.search(r"\bann\b|\d:\d\d", words):
                found.add(page)
        return found

    result = "/daily/:date/:variant"
    assert pages_with_results(guest) == {result, "/deal/:code"}
    settings.YUKON_SIGNUP = "closed"
    assert pages_with_results(guest) == set()
    assert pages_with_results(bob) == {result}

    picture = f"/previews{world.fill_page(result)}.jpg"
    assert guest.get(picture, {"by": "ann"}).content == guest.get(picture).content
    assert "no-store" in bob.get(picture, {"by": "ann"})["Cache-Control"]


def test_every_route_of_a_leagues_race_is_for_its_members(world, ann, bob, guest):
    guest.new_game()
    world.race = ann.post_json(world.fill("/api/v1/leagues/{id}/race"), BODY).json()
    code = world.race["code"]
    for caller, status in ((ApiClient(), 401), (guest, 401), (bob, 403)):
        for route in ROUTES:
            if "races/{code}" in route:
                assert reply_to(caller, route, world).status_code == status, route
        assert caller.get("/api/v1/live", {"topics": f"race:{code}"}).status_code == status
        head = Head(caller, f"/race/{code}")
        assert (head.status, head["title"]) == (200, "A league's race · Yukon")
    assert ann.get("/api/v1/live", {"topics": f"race:{code}"}).status_code == 200


def test_a_method_that_a_route_lacks_is_refused_in_json(guest):
    for path in ("schema", "daily"):
        response = guest.post_json(f"/api/v1/{path}")
        assert (response.status_code, response.json()["code"]) == (405, "method_not_allowed")


def test_every_write_needs_the_csrf_token(world, ann):
    writes = [route.split() for route in ROUTES if not route.startswith("GET")]
    calls = [(method, world.fill(f"/api/v1/{path}")) for method, path in writes]
    for method, path in [*calls, ("POST", "/_allauth/browser/v1/auth/signup")]:
        response = ann.generic(method, path, "{}", "application/json")
        assert (response.status_code, response.json()["code"]) == (403, "csrf_failed"), path


@pytest.mark.parametrize("known", [False, True])
def test_a_guest_needs_the_csrf_token_too(guest, known):
    if known:
        guest.new_game()
    response = guest.post("/api/v1/games", {"variant": "easy"}, "application/json")
    assert response.status_code == 403
