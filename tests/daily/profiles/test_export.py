import json

from django.core.serializers.json import DjangoJSONEncoder

from daily import moderation
from daily.profiles.api import player_data
from tests.daily.playing import TODAY, league_of, result


def test_a_players_data_has_their_results_and_nobody_elses(ann, bob):
    league_of(bob, ann)
    result("bob", 123)
    entry = result("ann", 300)
    moderation.repair_streak(ann.player, TODAY, TODAY)
    text = json.dumps(player_data(ann.player), cls=DjangoJSONEncoder)
    data = json.loads(text)
    assert [(row["date"], row["state"], row["elapsed_ms"]) for row in data["daily_entries"]] == [
        ("2027-03-10", "ranked", 300_000)
    ]
    assert [row["points"] for row in data["standings"]] == [190] * 3
    assert (data["streak"]["best"], data["streak_repairs"]) == (1, ["2027-03-10"])
    assert [league["name"] for league in data["leagues"]] == ["Klondike crew"]
    assert "bob" not in text
    assert entry.board.deal.code not in text
