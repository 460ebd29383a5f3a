import json

import pytest

from daily.models import Board
from games import frames
from games.deals.store import record_sightings
from games.models import Game
from tests.support.positions import face_down_cards

pytestmark = pytest.mark.postgresql


def test_the_download_has_the_callers_account_games_and_leagues(world, ann, bob):
    bob.new_game()
    response = ann.get("/api/v1/me/data")
    data = json.loads(text := response.getvalue().decode())

    assert "attachment" in response["Content-Disposition"]
    assert data["account"]["username"] == "ann"
    daily, ordinary = data["games"]
    deal = Board.objects.get().deal
    assert [row["action"] for row in daily["actions"]] == deal.line.split()
    assert ordinary["id"] == world.game["id"]
    assert "Sourdoughs" in str(data["daily"])
    assert not face_down_cards(deal.position) & set(daily["dealt"].split())
    assert ann.user.password not in text


def test_a_long_history_comes_in_parts_each_game_once(ann, monkeypatch):
    monkeypatch.setattr(frames, "GAMES_AT_ONCE", 3)
    monkeypatch.setattr(frames, "ACTIONS_AT_ONCE", 2)
    games = [ann.play(ann.new_game("easy"), *["pause"] * count) for count in range(8)]
    Game.objects.filter(version__lt=5).update(started_at=games[0]["started_at"])
    deal = Game.objects.first().deal
    record_sightings(ann.player.pk, [deal.pk])

    parts = list(ann.get("/api/v1/me/data").streaming_content)

    data = json.loads(b"".join(parts))
    assert sorted(len(game["actions"]) for game in data["games"]) == list(range(8))
    assert max(part.count(b'"dealt"') for part in parts) <= 3
    assert [(seen["deal_id"], seen["variant"]) for seen in data["seen_deals"]] == [
        (deal.pk, "easy")
    ]
