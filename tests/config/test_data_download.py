from daily.models import Board
from tests.support.positions import face_down_cards


def test_the_download_has_the_callers_account_games_and_leagues(world, ann, bob):
    bob.new_game()
    response = ann.get("/api/v1/me/data")
    data = response.json()

    assert "attachment" in response["Content-Disposition"]
    assert data["account"]["username"] == "ann"
    daily, ordinary = data["games"]
    deal = Board.objects.get().deal
    assert [row["action"] for row in daily["actions"]] == deal.line.split()
    assert ordinary["id"] == world.game["id"]
    assert "Sourdoughs" in str(data["daily"])
    assert not face_down_cards(deal.position) & set(daily["dealt"].split())
    assert ann.user.password not in response.content.decode()
