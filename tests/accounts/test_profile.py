import pytest

from accounts.models import Player, User
from accounts.signals import listing_changed
from tests.support.api import PASSWORD


def change(visitor, **body):
    return visitor.send("PATCH", "/api/v1/me", body)


def delete(visitor, password):
    return visitor.send("POST", "/api/v1/me/delete", {"password": password})


def test_preferences_from_two_devices_merge(ann, visit):
    phone = visit()
    phone.log_in("Ann")
    change(ann, preferences={"felt": "wine", "sound": False})
    change(phone, preferences={"felt": "blue", "unknown": 1})
    assert ann.me()["preferences"] == {"felt": "blue", "sound": False}


@pytest.mark.parametrize(
    ("preferences", "cause"),
    [
        ({"sound": False, "felt": "tartan"}, "preferences.felt: Choose one of green"),
        ({"sound": "no"}, "preferences.sound"),
        ([], "preferences"),
        (None, "preferences"),
    ],
)
def test_a_bad_preference_is_named_and_nothing_is_saved(ann, preferences, cause):
    response = change(ann, preferences=preferences)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert ann.me()["preferences"] == {}


def test_a_guest_can_neither_change_nor_delete_an_account(visit):
    guest = visit()
    assert change(guest, listed=False).status_code == 401
    assert delete(guest, "anything").status_code == 401


def test_leaving_the_public_boards_is_announced_once(ann):
    heard = []

    def listen(player, **_):
        heard.append(player.listed)

    listing_changed.connect(listen)
    change(ann, listed=False)
    change(ann, listed=False)
    change(ann, preferences={"sound": False})
    listing_changed.disconnect(listen)

    assert heard == [False]
    assert ann.me()["listed"] is False


def test_deleting_an_account_removes_its_games_and_frees_the_name(ann, visit):
    phone = visit()
    phone.log_in("Ann")
    assert ann.send("POST", "/api/v1/games", {"variant": "kings"}).status_code == 201

    assert delete(ann, PASSWORD).status_code == 204
    assert (ann.me()["username"], phone.me()["username"]) == (None, None)
    assert not Player.objects.exists()
    assert visit().sign_up("ann").status_code == 200


def test_deleting_needs_the_password_and_cannot_be_used_to_guess_it(ann):
    assert [delete(ann, "wrong").status_code for _ in range(5)] == [400] * 5
    locked = delete(ann, PASSWORD)
    assert (locked.json()["code"], locked["Retry-After"]) == ("too_many_login_attempts", "900")
    assert ann.me()["username"] == "Ann"


def test_staff_cannot_erase_their_entries_in_the_admin_log(ann):
    User.objects.update(is_staff=True)
    assert delete(ann, PASSWORD).json()["code"] == "staff_account"
    assert User.objects.exists()
