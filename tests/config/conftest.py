import re
from dataclasses import dataclass

import pytest

from daily.models import Board


@dataclass
class World:
    """Something real for every parameter in the API's paths, all of it Ann's."""

    game: dict
    league: dict
    race: dict
    season: dict
    date: str = "today"

    def fill(self, path):
        if "/races" in path:
            return path.format(
                code=self.race["code"], number=1, player=self.race["players"][0]["id"]
            )
        if "/wall/" in path or "/walls/" in path:
            return path.format(code=self.league["wall_code"])
        return path.format(
            id=self.league["id"] if "/leagues" in path else self.game["id"],
            code=self.league["invite_code"] if "/invites" in path else self.game["deal"],
            date=self.date,
            document="privacy",
            variant="kings",
            season=self.season["id"],
            username="ann",
            way="password",
        )

    def fill_page(self, pattern):
        """One of the app's own addresses, such as /race/:code."""
        codes = {"race": self.race["code"], "join": self.league["invite_code"]}
        path = pattern.replace(":code", codes.get(pattern.split("/")[1], ":code"))
        return self.fill(re.sub(r":(\w+)\??", r"{\1}", re.sub(":number|:player", "1", path)))


@pytest.fixture
def world(ann):
    daily = ann.post_json("/api/v1/daily/today/kings/play").json()
    ann.play(daily, *Board.objects.get().deal.line.split())
    league = ann.post_json("/api/v1/leagues", {"name": "Sourdoughs"}).json()
    league = ann.send("PUT", f"/api/v1/leagues/{league['id']}/wall", {}).json()
    race = ann.post_json("/api/v1/races", {"variant": "easy"}).json()
    plan = {"name": "Thaw", "first_day": "2999-01-01", "last_day": "2999-01-31"}
    season = ann.post_json(f"/api/v1/leagues/{league['id']}/seasons", plan).json()
    return World(ann.new_game("hard", winnable=True), league, race, season)
