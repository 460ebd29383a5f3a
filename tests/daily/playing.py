"""Plays daily boards at chosen moments."""

from datetime import UTC, date, datetime, timedelta

from django.utils import timezone

from accounts.models import User
from daily import days
from daily.boards.entries import enter, record_ending
from daily.models import Entry
from games.models import Game

NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)
TODAY = NOON.date()
YESTERDAY = TODAY - timedelta(days=1)
TOMORROW = TODAY + timedelta(days=1)
# Both ends of the world, parts of an hour, and clocks that change at midnight or by half an hour.
ZONES = [
    *("Etc/GMT+12", "Pacific/Pago_Pago", "Pacific/Marquesas", "America/Los_Angeles"),
    *("America/Havana", "America/Santiago", "America/St_Johns", "UTC", "Europe/London"),
    *("Asia/Beirut", "Asia/Kolkata", "Asia/Kathmandu", "Australia/Lord_Howe"),
    *("Pacific/Auckland", "Pacific/Chatham", "Pacific/Kiritimati"),
]


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def advance(self, **span):
        self.traveller.shift(timedelta(**span))

    def set(self, moment):
        """To a date's noon, or to an ISO time in UTC."""
        text = f"{moment} 12:00" if isinstance(moment, date) else moment
        self.traveller.move_to(datetime.fromisoformat(text).replace(tzinfo=UTC))


def start(client, day="today", variant="kings"):
    response = client.post_json(f"/api/v1/daily/{day}/{variant}/play")
    assert response.status_code in (200, 201), response.content
    return response.json()


def line_of(game):
    return Game.objects.get(pk=game["id"]).deal.line.split()


def finish(client, game):
    won = client.play(game, *line_of(game))
    assert won["status"] == "won"
    return won


def read(client, path, **query):
    response = client.get(f"/api/v1/{path}", query)
    assert response.status_code == 200, response.content
    return response.json()


def leaderboard(client, day="today", variant="kings", **query):
    return read(client, f"daily/{day}/{variant}/leaderboard", **query)


def names(rows):
    return [row["username"] for row in rows]


def ranked(client, **query):
    """Who is on today's leaderboard. With one board, the standings must say the same."""
    found = names(leaderboard(client, **query)["results"])
    assert leaderboard(client, **query)["count"] == len(found)
    for period in ("week", "month", "all"):
        standings = read(client, "standings", period=period, **query)
        assert (names(standings["results"]), standings["count"]) == (found, len(found))
    return found


def streak(client):
    found = read(client, "daily")["streak"]
    return found["current"], found["best"]


def refusal(response):
    return response.status_code, response.json()["code"]


def player_named(username):
    return User.objects.get_or_create(username=username)[0].player


def result(username, seconds, *, moves=60, variant="kings", assisted=False, finished_at=None):
    """A win on today's board with just these figures, without playing the cards."""
    game, _ = enter(player_named(username), days.today(), variant)
    game.status, game.running_since, game.assisted = "won", None, assisted
    game.clock_ms, game.moves = round(seconds * 1000), moves
    game.how_far = game.furthest = 100
    game.finished_at = game.acted_at = finished_at or timezone.now()
    game.save()
    record_ending(game)
    return Entry.objects.get(game=game)


def get_as_far(client, how_far, variant="kings"):
    """Follows the winning line of today's board until the game is at least this far."""
    game = start(client, variant=variant)
    for move in line_of(game)[game["moves"] :]:
        if game["how_far"] >= how_far:
            break
        game = client.play(game, move)
    return game


def hide(client, hidden=True):
    assert client.send("PATCH", "/api/v1/me", {"listed": not hidden}).status_code == 200


def move_to(client, zone):
    assert client.send("PATCH", "/api/v1/me", {"time_zone": zone}).status_code == 200


def league_of(owner, *members, name="Klondike crew"):
    league = owner.post_json("/api/v1/leagues", {"name": name}).json()
    for member in members:
        assert member.post_json(f"/api/v1/invites/{league['invite_code']}/join").status_code == 200
    return league
