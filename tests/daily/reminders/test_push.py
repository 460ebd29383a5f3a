import base64
import json

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from py_vapid import Vapid

from daily.reminders import push
from daily.reminders.models import Device, Subscriber
from daily.reminders.subscribers import MAX_DEVICES
from tests.daily.playing import TODAY, TOMORROW, read, refusal, start

DEVICES = "/api/v1/reminders/devices"


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a1:B-2_c",
        "https://jmt17.google.com/fcm/send/a1:B-2_c",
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
        "https://jmt17.google.com.example/a",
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


@pytest.mark.parametrize(
    ("host", "subject"),
    [
        ("cards.example.org", "https://cards.example.org"),
        *[
            (host, "mailto:no-reply@example.com")
            for host in ("localhost", "pi.local", "a.localhost", "[192.0.2.7]", "[IPv6:::1]")
        ],
    ],
)
def test_a_push_is_urgent_and_names_a_public_contact(
    ann, subscribe, sweep, service, settings, host, subject
):
    settings.MAIL_DOMAIN = host
    subscribe(ann)
    sweep(f"{TODAY} 19:00")
    headers = service.received[0]["headers"]
    claims = json.loads(base64.urlsafe_b64decode(headers["Authorization"].split(".")[1] + "=="))
    assert (claims["sub"], headers["Urgency"]) == (subject, "high")


@pytest.mark.parametrize(
    ("status", "retry_after", "early", "due"),
    [
        (429, "300", "19:04", "19:05"),
        (503, "Wed, 10 Mar 2027 19:10:00 GMT", "19:09", "19:10"),
        (503, "", "19:00", "19:01"),
        (429, "soon", "19:00", "19:01"),
    ],
)
def test_a_busy_service_is_tried_again_when_it_asks_for_that_device_alone(
    ann, subscribe, sweep, service, mailoutbox, status, retry_after, early, due
):
    EmailAddress.objects.create(user=ann.user, email="ann@example.org", verified=True)
    subscribe(ann, by_mail=True)
    ann.post_json(DEVICES, service.subscription("tablet"))
    service.statuses["ann"], service.retry_after = status, retry_after
    assert len(sweep(f"{TODAY} 19:00")) == 2
    service.statuses.clear()
    assert sweep(f"{TODAY} {early}") == []
    assert [device for device, _ in sweep(f"{TODAY} {due}")] == ["ann"]
    assert (sweep(f"{TODAY} 19:20"), len(mailoutbox)) == ([], 1)


def test_another_try_is_neither_late_nor_untrue(ann, bob, subscribe, sweep, service):
    subscribe(ann)
    subscribe(bob)
    service.statuses = {"ann": 503, "bob": 503}
    sweep(f"{TODAY} 19:00")
    start(bob)
    assert [device for device, _ in sweep(f"{TODAY} 19:29")] == ["ann"]
    assert service.received[-1]["headers"]["TTL"] == "60"
    assert sweep(f"{TODAY} 19:31") == []


def test_a_service_worker_can_add_a_device_without_reading_a_cookie(ann, service):
    worker = Client(enforce_csrf_checks=True)
    worker.force_login(ann.user)
    headers = {"X-CSRFToken": worker.get("/api/v1/reminders")["X-CSRFToken"]}
    reply = worker.post(DEVICES, service.subscription("a"), "application/json", headers=headers)
    assert reply.status_code == 200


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

    many = [service.subscription(str(number)) for number in range(MAX_DEVICES + 1)]
    for device in many:
        kept = ann.post_json(DEVICES, device).json()["devices"]
    assert kept == [device["endpoint"] for device in many[1:]]
