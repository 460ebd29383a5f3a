"""Writes what a release offers, and a small site's data folder, into that release's folder.

YUKON_DATA_DIR=$(mktemp -d) .venv/bin/python -m tests.releases.freeze tests/releases/2
"""

import json
import os
import shutil
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine

MORNING = datetime(2027, 1, 4, 9, tzinfo=UTC)
BOARD = "/api/v1/daily/2027-01-04/kings"


def play(clock):
    """Returns each caller, and the addresses that show what they have done."""
    from daily.models import Board
    from tests.support.api import ApiClient
    from tests.support.queue import run_queued_tasks

    ann, bob, guest = ApiClient.logged_in("ann"), ApiClient.logged_in("bob"), ApiClient()
    league = ann.post_json("/api/v1/leagues", {"name": "Sourdoughs"}).json()
    bob.post_json(f"/api/v1/invites/{league['invite_code']}/join")
    won, in_play = (player.post_json(f"{BOARD}/play").json() for player in (ann, bob))
    line = Board.objects.get(variant="kings").deal.line.split()
    clock.shift(timedelta(minutes=6))
    ann.play(won, *line)
    bob.play(in_play, *line[:5], "undo")

    resigned = ann.new_game("hard", winnable=True)
    resigned = ann.play(resigned, ann.hint(resigned).json()["move"], "resign")
    review = f"/api/v1/games/{resigned['id']}/review"
    ann.get(review)
    run_queued_tasks()
    paused = guest.play(guest.new_game("easy"), "pause")
    waiting = guest.play(guest.new_game("kings"), "resign")
    guest.get(f"/api/v1/games/{waiting['id']}/review")

    rankings = [f"{BOARD}/leaderboard", "/api/v1/standings", f"/api/v1/leagues/{league['id']}"]
    everyone = ["/api/v1/me", "/api/v1/games"]
    return {
        "ann": (ann, [*everyone, *rankings, review, "/api/v1/calendar"]),
        "bob": (bob, [*everyone, *rankings, f"/api/v1/games/{in_play['id']}"]),
        "guest": (guest, [*everyone, f"/api/v1/games/{paused['id']}"]),
    }


def freeze_data_folder(target):
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection

    call_command("migrate", verbosity=0)
    with time_machine.travel(MORNING, tick=False) as clock:
        callers = {
            name: {
                "session": client.session.session_key,
                "replies": {path: client.get(path).json() for path in paths},
            }
            for name, (client, paths) in play(clock).items()
        }
        said = {"moment": datetime.now(UTC).isoformat(), "callers": callers}
    target.mkdir(exist_ok=True)
    (target / "callers.json").write_text(json.dumps(said) + "\n")
    (target / "yukon.sql").write_text("\n".join(connection.connection.iterdump()) + "\n")
    shutil.copy(settings.YUKON_DATA_DIR / "secret-key", target)
    shutil.copytree(settings.YUKON_DATA_DIR / "queue", target / "queue")
    call_command("backup", target / "backup.jsonl.gz")


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", YUKON_POOL_SIZE="0")
    django.setup()
    from tests.releases.surface import surface

    release = Path(sys.argv[1])
    (release / "surface.json").write_text(json.dumps(surface(), indent=0) + "\n")
    freeze_data_folder(release / "data")
