"""A headless browser has no push service, so it is given a subscription to the stand-in."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import follow, log_in, press, see
from tests.support.pages import PHONE, accessibility_faults, call_api, sign_up
from tests.support.servers import wait_until

SUBSCRIBING = """({ endpoint, ...keys }) => {
    const bytes = text => Uint8Array.from(
        atob(text.replaceAll("-", "+").replaceAll("_", "/")), letter => letter.charCodeAt(0));
    const subscription = key => ({ endpoint, options: { applicationServerKey: bytes(key) },
        toJSON: () => ({ keys }), unsubscribe: async () => delete localStorage.subscribed });
    PushManager.prototype.getSubscription = async () =>
        localStorage.subscribed && subscription(localStorage.subscribed);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
        subscription(localStorage.subscribed = applicationServerKey);
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1"


def reminders(page):
    return page.request.get("/api/v1/reminders").json()


def test_they_are_offered_once_turned_on_and_ended_by_a_logout(
    new_page, site, new_name, push_service
):
    page, name = new_page(service_workers="allow", timezone_id="Asia/Tokyo"), new_name()
    device = push_service.subscription(name)
    page.context.add_init_script(f"({SUBSCRIBING})({json.dumps(device)})")
    sign_up(page, name)
    game = site.call("tests.browser.site_data.win_both_boards", name)
    page.goto(f"/game/{game}")
    follow(page, "Remind me before my streak ends")
    assert not reminders(page)["offer"]

    page.get_by_role("switch", name="Notify this device").check()
    wait_until(lambda: reminders(page)["time_zone"] == "Asia/Tokyo", "the device to be added")
    page.get_by_label("Your time").select_option("08:30")
    page.get_by_role("switch", name="opens a race").check()
    wait_until(lambda: reminders(page)["race"], "the choice to be saved")
    chosen = reminders(page)
    assert (chosen["local_time"], chosen["devices"]) == ("08:30", [device["endpoint"]])
    assert accessibility_faults(page) == []

    page.goto("/account")
    press(page, "Log out")
    wait_until(lambda: not page.evaluate("localStorage.subscribed"), "the subscription to end")
    log_in(page, name)
    assert reminders(page)["devices"] == []


def test_a_switch_stays_as_it_was_set_while_an_earlier_change_is_answered(
    page, new_name, push_service
):
    sign_up(page, name := new_name())
    call_api(page, "POST", "/api/v1/reminders/devices", push_service.subscription(name))
    page.goto("/settings/reminders")
    race, week = (page.get_by_role("switch", name=words) for words in ("a race", "league result"))
    expect(race).to_be_visible()
    held = []
    page.route("/api/v1/reminders", lambda route: held.append(route))

    def answer(number):
        wait_until(lambda: page.evaluate("true") and len(held) > number, "the next request")
        with page.expect_response("/api/v1/reminders"):
            held[number].continue_()

    race.check()
    answer(0)
    wait_until(lambda: page.evaluate("true") and len(held) == 2, "the page to load again")
    week.check()
    answer(1)
    page.evaluate("new Promise(done => setTimeout(done, 100))")
    assert (race.is_checked(), week.is_checked()) == (True, True)
    answer(2)
    wait_until(lambda: reminders(page)["week"], "the second change to be saved")


@pytest.mark.parametrize(
    ("lack", "options", "advice"),
    [
        ("delete window.PushManager", PHONE | {"user_agent": IPHONE}, "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", {}, "plain HTTP"),
    ],
)
def test_where_push_cannot_work_the_page_says_why(new_page, new_name, lack, options, advice):
    page = new_page(**options)
    page.add_init_script(lack)
    sign_up(page, new_name())
    page.goto("/settings/reminders")
    see(page, advice)
    expect(page.get_by_role("switch", name="Notify this device")).to_have_count(0)


def test_the_worker_shows_a_push(installable_page, site):
    page = installable_page
    page.goto("/learn")
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("navigator.serviceWorker.register('/sw.js').then(() => {})")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    message = {"title": "Your streak", "body": "Win today.", "path": "/daily", "tag": "board"}
    shown = started.value.evaluate(
        """data => new Promise(resolve => {
            registration.showNotification = async (title, rest) => resolve({ title, ...rest });
            const push = new PushEvent("push", { data });
            push.waitUntil = () => {};
            dispatchEvent(push);
        })""",
        json.dumps(message),
    )
    assert (shown["title"], shown["body"], shown["data"]) == ("Your streak", "Win today.", "/daily")
    assert page.request.get(shown["icon"]).headers["content-type"] == "image/png"


def test_the_worker_renews_a_subscription_of_the_player_who_is_logged_in(
    installable_page, new_name, push_service
):
    page = installable_page
    sign_up(page, name := new_name())
    old, new = (push_service.subscription(f"{name}-{age}") for age in ("old", "new"))
    call_api(page, "POST", "/api/v1/reminders/devices", old)
    page.goto("/learn")
    page.evaluate("navigator.serviceWorker.register('/sw.js').then(() => {})")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    change = """([old, { endpoint, ...keys }]) => new Promise(resolve => {
        PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({ endpoint, toJSON: () => ({ keys }) });
        const event = new Event("pushsubscriptionchange");
        dispatchEvent(Object.assign(event, { oldSubscription: old, waitUntil: resolve }));
    })"""
    [worker] = page.context.service_workers
    worker.evaluate(change, [push_service.subscription("a-strangers"), new])
    assert reminders(page)["devices"] == [old["endpoint"]]
    worker.evaluate(change, [old, new])
    assert reminders(page)["devices"] == [new["endpoint"]]
