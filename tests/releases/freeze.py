"""Writes what a release offers, and what it stores, into that release's folder.

.venv/bin/python -m tests.releases.freeze tests/releases/3
"""

import gzip
import json
import os
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import time_machine

from tests.support.site import ROOT, site_environment


def write(path, value, indent=None):
    path.write_text(json.dumps(value, indent=indent) + "\n")


def reply(client, path):
    response = client.get(path)
    assert response.status_code == 200, (path, response.content)
    return response.json()


def freeze_site(release):
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection

    from tests.releases import small_site

    call_command("migrate", verbosity=0)
    with time_machine.travel(small_site.MORNING, tick=False) as clock:
        callers = {
            name: {
                "session": client.session.session_key,
                "replies": {path: reply(client, path) for path in paths},
            }
            for name, (client, paths) in small_site.play(clock).items()
        }
        moment = datetime.now(UTC).isoformat()
    data = release / "data"
    shutil.copytree(settings.YUKON_DATA_DIR / "queue", data / "queue")
    shutil.copy(settings.YUKON_DATA_DIR / "secret-key", data)
    write(data / "callers.json", {"moment": moment, "callers": callers})
    (data / "yukon.sql").write_text("\n".join(connection.connection.iterdump()) + "\n")
    call_command("backup", data / "backup.jsonl.gz")
    (release / "site.jsonl").write_bytes(gzip.decompress((data / "backup.jsonl.gz").read_bytes()))
    # The push key follows from the secret key, which a backup does not hold.
    del callers["ann"]["replies"]["/api/v1/reminders"]["push_key"]
    write(release / "replies.json", {"moment": moment, "replies": callers["ann"]["replies"]})


def freeze(release, scratch):
    environment = site_environment(scratch / "site", YUKON_TIME_ZONE="UTC", YUKON_POOL_SIZE="0")
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    from tests.releases.device import left_on_a_device

    release.mkdir()
    shutil.copy(ROOT / "frontend" / "src" / "api" / "openapi.json", release)
    freeze_site(release)
    write(release / "device.json", left_on_a_device(scratch / "device"), indent=1)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        freeze(Path(sys.argv[1]), Path(folder))
