"""The package as a user gets it: built from its source archive, and installed on its own."""

import os
import re
import subprocess
import sys
import venv

from tests.support.client import Client
from tests.support.servers import wait_until
from tests.support.site import ROOT, Site


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert result.returncode == 0, result.stdout[-5000:]


def test_a_game_can_be_won_through_an_installed_wheel(tmp_path, monkeypatch):
    # Optimising is most of the build, and set-up has done that to the same sources.
    compiler = tmp_path / "compiler"
    compiler.write_text(f'#!/bin/sh\nexec {os.environ.get("CC", "cc")} "$@" -O0\n')
    compiler.chmod(0o755)
    monkeypatch.setenv("CC", str(compiler))
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "environment", symlinks=True)
    programs = tmp_path / "environment" / "bin"
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "requirements" / "run.txt", wheel)

    site = Site(tmp_path / "site", YUKON_APP_DIR="", YUKON_RATE_LIMITS="off")
    site.command = (str(programs / "yukon"),)
    assert list(programs.parent.glob("lib/*/site-packages/solver/search.*.so"))
    assert list(programs.parent.glob("lib/*/site-packages/config/locale/ru/*/django.mo"))

    with site:
        client = Client(site.port)
        for page in ("/", "/admin/login/", "/api/docs"):
            files = re.findall(r'"(/static/[^"]+)"', client.get(page).body.decode())
            assert {client.get(path).status for path in files} == {200}
        for path in ("/privacy", "/learn", "/previews/home.jpg", "/sw.js"):
            assert client.get(path).status == 200, path

        game = client.post("/api/v1/games", {"variant": "kings", "winnable": True}).body
        path = f"/api/v1/games/{game['id']}"
        while game["status"] == "playing":
            move = wait_until(lambda: client.post(f"{path}/hint").body.get("move"), "a hint")
            game = client.post(
                f"{path}/actions", {"version": game["version"], "actions": [move]}
            ).body
    assert game["status"] == "won"
