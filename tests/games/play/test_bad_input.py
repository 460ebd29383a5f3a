import pytest

from games.models import Game

pytestmark = pytest.mark.postgresql


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xff\xfe", "not valid JSON"),
        (b'{"variant": NaN}', "NaN is not a number"),
        (b'{"variant": ' + b"9" * 5000 + b"}", "not valid JSON"),
        (b"[" * 30000, "nested too deeply"),
        (b"[]", "must be a JSON object"),
        (b"null", "must be a JSON object"),
        (b"", "variant: This field is required"),
        ({"variant": "klondike"}, "variant: Choose one of kings, hard, medium, easy"),
        ({"variant": ["kings"]}, "variant: Choose one of"),
        ({"variant": "kings", "winnable": "yes"}, "winnable: Must be a valid boolean"),
        ({"variant": "kings", "grade": "gentle"}, "Only a winnable deal has a difficulty"),
        ({"variant": "kings", "deal": 5}, "deal: Not a valid string"),
        ({"variant": "kings", "deal": "a\0b"}, "NUL byte"),
        ({"variant": "kings", "position": "\ud800"}, "lone surrogate"),
        ({"variant": "kings", "deal": "abc", "winnable": True}, "only one of"),
        ({"variant": "hard", "position": "KS / KS / - / - / - / - / -"}, "KS appears more than"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_new_game_is_refused_with_its_cause(guest, body, cause):
    response = guest.post_json("/api/v1/games", body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"actions": ["resign"]}, 400, "version: This field is required"),
        ({"version": "0", "actions": ["resign"]}, 400, "version: A valid integer"),
        ({"version": False, "actions": ["resign"]}, 400, "version: A valid integer"),
        ({"version": -1, "actions": ["resign"]}, 400, "version: Ensure this value is greater"),
        ({"version": 0, "actions": "resign"}, 400, "actions: Expected a list"),
        ({"version": 0, "actions": ["resign", None]}, 400, "actions.1: This field may not be"),
        ({"version": 0, "actions": ["pause"] * 201}, 400, "at most 200 actions"),
        ({"version": 0, "actions": ["resign"], "pad": "x" * 65536}, 413, "64 KB"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_for_actions_changes_nothing(ann, body, status, cause):
    game = ann.new_game()
    response = ann.post_json(f"/api/v1/games/{game['id']}/actions", body)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert ann.game(game)["version"] == 0


def test_a_code_of_another_variant_is_refused(ann):
    body = {"variant": "kings", "deal": ann.new_game("hard")["deal"]}
    assert ann.post_json("/api/v1/games", body).json()["code"] == "wrong_variant"


@pytest.mark.parametrize("path", ["games/nonsense", "deals/%00", "deals/unknown", "nothing"])
def test_an_unknown_address_gets_a_json_404(ann, path):
    response = ann.get(f"/api/v1/{path}")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_a_form_is_refused_as_the_wrong_type(ann):
    ann.get("/api/v1/me")
    headers = {"X-CSRFToken": ann.cookies["csrftoken"].value}
    response = ann.post("/api/v1/games", {"variant": "kings"}, headers=headers)
    assert (response.status_code, response.json()["code"]) == (415, "unsupported_media_type")
