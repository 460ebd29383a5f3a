import pytest
from py_vapid import Vapid

from daily.reminders import choices, push
from daily.reminders.models import Device, Subscriber
from tests.daily.playing import TODAY, TOMORROW, read, refusal

DEVICES = "/api/v1/reminders/devices"


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a1:B-2_c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA=",
        "https://web.push.apple.com/QGv",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b",
    ],
)
def test_the_browsers_own_services_are_known(endpoint):
    assert push.is_allowed(endpoint)


def test_any_other_address_is_refused_unstored(ann, service):
    """Only a stored address is ever called."""
    for endpoint in [
        "https://push.example/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://push.example\\@fcm.googleapis.com/a",
        "https://push.example/.push.apple.com/a",
        "https://push.example#.push.apple.com/a",
        "https://fcm.googleapis.com/a\nb",
        f"http://{service.host}/a",
    ]:
        response = ann.post_json(DEVICES, service.subscription("a") | {"endpoint": endpoint})
        assert refusal(response) == (400, "unknown_push_service"), endpoint
    assert not Device.objects.exists()


@pytest.mark.parametrize("keys", [{"auth": "short"}, {"p256dh": "B" + "A" * 86}, {"auth": "é"}])
def test_keys_that_cannot_encrypt_are_refused(ann, service, keys):
    response = ann.post_json(DEVICES, service.subscription("a") | keys)
    assert refusal(response) == (400, "invalid_push_keys")


def test_a_push_is_signed_with_the_published_key(ann, subscribe, sweep, service, settings):
    subscribe(ann)
    sweep(f"{TODAY} 19:00")
    signature, key = service.received[0]["headers"]["Authorization"], push.public_key()
    assert Vapid.verify(signature)
    assert signature.endswith(f"k={read(ann, 'reminders')['push_key']}")
    settings.SECRET_KEY = "another site's"
    assert push.public_key() != key


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (500, 1), (307, 1)])
def test_a_dead_device_is_dropped_and_nothing_is_retried_or_redirected(
    ann, bob, subscribe, sweep, service, status, kept
):
    subscribe(ann)
    subscribe(bob)
    service.statuses["ann"] = status
    assert [device for device, _ in sweep(f"{TODAY} 19:00") + sweep()] == ["ann", "bob"]
    assert len(read(ann, "reminders")["devices"]) == kept
    sweep(f"{TOMORROW} 19:00")
    assert Subscriber.objects.filter(due_at__isnull=False).count() == 1 + kept


def test_a_host_taken_off_the_list_is_called_no_more(ann, subscribe, sweep, settings):
    subscribe(ann)
    settings.YUKON_PUSH_HOSTS = []
    assert sweep(f"{TODAY} 19:00") == []


def test_a_device_is_one_players_and_a_player_has_ten(ann, bob, service):
    shared = service.subscription("shared")
    ann.post_json(DEVICES, shared)
    bob.post_json(DEVICES, shared)
    assert ann.post_json(f"{DEVICES}/remove", shared).json()["devices"] == []
    assert read(bob, "reminders")["devices"] == [shared["endpoint"]]
    assert bob.post_json(f"{DEVICES}/remove", shared).json()["devices"] == []

    many = [service.subscription(str(number)) for number in range(choices.MAX_DEVICES + 1)]
    for device in many:
        kept = ann.post_json(DEVICES, device).json()["devices"]
    assert kept == [device["endpoint"] for device in many[1:]]
