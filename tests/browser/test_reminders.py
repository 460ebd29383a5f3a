"""A headless browser has no push service, so it is given a subscription to the stand-in."""

import json

from tests.support.pages import accessibility_faults, call_api, follow, log_in, press, sign_up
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
    wait_until(lambda: reminders(page)["devices"], "the device to be added")
    assert reminders(page)["time_zone"] == "Asia/Tokyo"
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


def test_the_worker_shows_a_push_and_renews_the_subscription_of_whoever_is_logged_in(
    installable_page, new_name, push_service
):
    page = installable_page
    sign_up(page, name := new_name())
    old, new = (push_service.subscription(f"{name}-{age}") for age in ("old", "new"))
    call_api(page, "POST", "/api/v1/reminders/devices", old)
    page.goto("/settings")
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

    message = {"title": "Your streak", "body": "Win today.", "path": "/daily", "tag": "board"}
    shown = worker.evaluate(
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
