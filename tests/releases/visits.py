"""What players do on a site that a release left behind. These run in that site's own process."""

from datetime import timedelta

import time_machine

from daily.models import Entry
from games import tasks
from tests.daily.playing import leaderboard, move_to, names, read
from tests.support.api import PASSWORD, ApiClient
from tests.support.queue import run_queued_tasks


def log_in_and_play_on(moment, paths):
    with time_machine.travel(moment, tick=False):
        client = ApiClient()
        login = {"username": "ann", "password": PASSWORD}
        assert client.post_json("/_allauth/browser/v1/auth/login", login).status_code == 200
        replies = {path: client.get(path).json() for path in paths}
        [game] = client.get("/api/v1/games?status=playing").json()["results"]
        game = client.play(game, "redo", "restart")
        return replies, game["depth"], client.new_game()["status"]


def return_with_old_logins(said):
    clients, replies = {}, {}
    with time_machine.travel(said["moment"], tick=False) as clock:
        for name, caller in said["callers"].items():
            client = clients[name] = ApiClient()
            client.cookies["sessionid"] = caller["session"]
            replies[name] = {path: client.get(path).json() for path in caller["replies"]}

        clock.shift(timedelta(minutes=2))
        bob, entry = clients["bob"], Entry.objects.get(state="playing")
        game = bob.game({"id": entry.game_id})
        bob.play(game, "redo", *entry.board.deal.line.split()[game["depth"] + 1 :])
        ranked = bob.get("/api/v1/daily/today/kings/leaderboard").json()["results"]

        # A backup holds no queue, so there the sweep has to find the review.
        tasks.resume_unfinished_work()
        run_queued_tasks()
        [game] = clients["guest"].get("/api/v1/games?status=resigned").json()["results"]
        review = clients["guest"].get(f"/api/v1/games/{game['id']}/review").json()
    return {
        "replies": replies,
        "ranked": [win["username"] for win in ranked],
        "waiting_review": review["state"],
    }


def take_zones_in_mid_day(said):
    """Ann has won the day's board and goes far west. Bob is playing it and goes far east."""
    zones = {"ann": "Etc/GMT+12", "bob": "Pacific/Kiritimati"}
    clients = {name: ApiClient() for name in zones}
    with time_machine.travel(said["moment"], tick=False) as clock:
        for name, client in clients.items():
            client.cookies["sessionid"] = said["callers"][name]["session"]
            move_to(client, zones[name])

        # Past the end of Bob's new day and the hour after it, but not past his game's deadline.
        clock.shift(timedelta(hours=3))
        bob, entry = clients["bob"], Entry.objects.get(state="playing")
        game = bob.game({"id": entry.game_id})
        bob.play(game, "redo", *entry.board.deal.line.split()[game["depth"] + 1 :])
        days = {name: read(client, "daily") for name, client in clients.items()}
        return {
            "ranked": names(leaderboard(bob, entry.board.date)["results"]),
            "days": {name: [day["date"], day["streak"]["current"]] for name, day in days.items()},
        }
