"""The play that a release freezes: something of every kind that a site stores."""

import os
import uuid
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from django.conf import settings
from django.test import override_settings

from accounts.models import Invitation
from accounts.words.models import Word, keys_of
from config.site.identity.models import Identity
from daily.models import Board
from games.models import Deal
from games.offline.tasks import fill_next
from tests.games.races import racing
from tests.support import puzzles
from tests.support.api import ApiClient
from tests.support.chat_service import ChatService
from tests.support.push_service import PushService
from tests.support.queue import run_queued_tasks

MORNING = datetime(2027, 1, 4, 9, tzinfo=UTC)
BOARD = "/api/v1/daily/2027-01-04/kings"


def play(clock):
    """Returns each caller, and the addresses that show what they have done."""
    ann, bob, guest = ApiClient.logged_in("ann"), ApiClient.logged_in("bob"), ApiClient()
    everyone = ["/api/v1/me", "/api/v1/games", *_set_up_by_staff()]
    _send(ann, "PATCH", "/api/v1/me", {"time_zone": "Asia/Tokyo", "language": "ja"})
    shared = [*_board_in_a_league(clock, ann, bob), *_race_and_rematch(clock, ann, bob)]
    own = [*_ordinary_games(ann), *_offline_game(ann), *_account(ann), *_puzzles(ann)]
    own += _long_russian_game(ann)
    run_queued_tasks()

    paused = guest.play(guest.new_game("easy"), "pause")
    # Its review stays in the queue.
    waiting = guest.play(guest.new_game("kings"), "resign")
    guest.get(f"/api/v1/games/{waiting['id']}/review")
    return {
        "ann": (ann, [*everyone, *shared, *own, "/api/v1/calendar", "/api/v1/statistics"]),
        "bob": (bob, [*everyone, *shared]),
        "guest": (guest, [*everyone, f"/api/v1/games/{paused['id']}"]),
    }


def _send(client, method, path, body=None):
    response = client.send(method, path, body)
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


def _set_up_by_staff():
    Identity.objects.create(name="Klondike Club", terms="Be **kind**.")
    Invitation.objects.create(name="Cousins", max_uses=3, expires_at=MORNING + timedelta(days=7))
    spelling, shape = keys_of("mayor")
    Word.objects.create(text="mayor", rule="reserved", spelling_key=spelling, shape_key=shape)
    return ["/api/v1/site", "/api/v1/site/terms"]


def _board_in_a_league(clock, ann, bob):
    made = _send(ann, "POST", "/api/v1/leagues", {"name": "Sourdoughs", "scoring": "friendly"})
    _send(bob, "POST", f"/api/v1/invites/{made['invite_code']}/join")
    won, in_play = (_send(player, "POST", f"{BOARD}/play") for player in (ann, bob))
    line = Board.objects.get(variant="kings").deal.line.split()
    clock.shift(timedelta(minutes=6))
    ann.play(won, "break", *line)
    bob.play(in_play, *line[:5], "undo")
    league = f"/api/v1/leagues/{made['id']}"
    _send(bob, "PUT", f"{league}/days/2027-01-04/kings/reactions/ann", {"kind": "star"})
    _send(bob, "POST", "/api/v1/reports", {"kind": "name", "username": "ann"})
    _send(ann, "PUT", f"{league}/members/bob", {"role": "organiser"})
    past = {"name": "Freeze", "first_day": "2026-12-01", "last_day": "2026-12-31"}
    running = {"name": "Thaw", "first_day": "2027-01-01", "last_day": "2027-01-31", "best_days": 9}
    seasons = [_send(bob, "POST", f"{league}/seasons", plan)["id"] for plan in (past, running)]
    wall = _send(bob, "PUT", f"{league}/wall")["wall_code"]
    with ChatService(settings.YUKON_DATA_DIR) as chat:
        trust = patch.dict(os.environ, REQUESTS_CA_BUNDLE=str(chat.authority))
        with trust, override_settings(YUKON_CHAT_HOSTS=[chat.host]):
            _send(bob, "PUT", f"{league}/chat", {"address": chat.slack})
    pages = ("", "/days/2027-01-04", "/weeks/2027-01-04", *(f"/seasons/{one}" for one in seasons))
    public = [f"{BOARD}/leaderboard", "/api/v1/standings", f"/api/v1/walls/{wall}"]
    return [*public, *(league + page for page in pages)]


def _race_and_rematch(clock, ann, bob):
    race = racing.begin(clock, ann, bob)
    racing.advance(bob, race, 30)
    clock.shift(timedelta(minutes=4))
    racing.win(ann, race)
    bob.play(racing.game_of(bob, race), "resign")
    racing.do(ann, race, "rematch")
    return [racing.RACES + rest for rest in ("", f"/{race['code']}", f"/{race['code']}/results/1")]


def _ordinary_games(ann):
    resigned, in_play = ann.new_game("hard", winnable=True), ann.new_game("kings", winnable=True)
    ann.play(resigned, ann.hint(resigned).json()["move"], "resign")
    ann.play(in_play, racing.rest_of_line(in_play)[0], "undo")
    review = f"/api/v1/games/{resigned['id']}/review"
    ann.get(review)
    return [review]


def _long_russian_game(ann):
    """Its log is too long for one packed row."""
    game = ann.new_game("russian", winnable=True)
    game = ann.play(game, *racing.rest_of_line(game)[:3])
    for _ in range(5):
        game = ann.play(game, *["undo", "redo"] * 25)
    ann.play(game, "resign")
    return [f"/api/v1/games/{game['id']}"]


def _offline_game(ann):
    fill_next()
    deal = Deal.objects.get(source=Deal.Source.OFFLINE)
    line = deal.line.split()
    log = {"id": str(uuid.uuid4()), "deal": deal.code, "account": ann.user.pk, "version": 0}
    log |= {"actions": line, "started_ago_ms": 300_000, "ago_ms": [0] * len(line)}
    _send(ann, "POST", "/api/v1/offline/games", log)
    return [f"/api/v1/games/{log['id']}{rest}" for rest in ("", "/scores")]


def _puzzles(ann):
    mined = puzzles.stored_puzzle()
    puzzles.answer(ann, mined, puzzles.WRONG)
    own = puzzles.stored_puzzle(owner=ann.player, blunder=puzzles.WRONG[0], due_at=MORNING)
    puzzles.next_reply(ann)
    return [f"/api/v1/puzzles/{rest}" for rest in ("record", mined.code, own.code)]


def _account(ann):
    service = PushService(settings.YUKON_DATA_DIR)
    with service, override_settings(YUKON_PUSH_HOSTS=[service.host]):
        _send(ann, "POST", "/api/v1/reminders/devices", service.subscription("ann"))
    _send(ann, "PATCH", "/api/v1/reminders", {"local_time": "18:30", "time_zone": "Asia/Tokyo"})
    return ["/api/v1/reminders", "/api/v1/players/ann"]
