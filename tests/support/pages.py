"""Steps that browser tests share."""

from tests.support.api import PASSWORD
from tests.support.site import ROOT

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
AXE = ROOT / "frontend" / "node_modules" / "axe-core" / "axe.min.js"


def call_api(page, method, path, body=None):
    """Call the API with the page's cookies, and return the JSON of a successful reply."""
    page.request.get("/api/v1/me")
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    response = page.request.fetch(path, method=method, data=body, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json() if response.body() else None


def sign_up(page, username):
    body = {"username": username, "password": PASSWORD}
    call_api(page, "POST", "/_allauth/browser/v1/auth/signup", body)


def deal_from_link(page, address):
    """Open an address such as /play/kings, and press Deal."""
    page.goto(address)
    page.get_by_role("button", name="Deal", exact=True).click()


def accessibility_faults(page):
    """What axe-core finds on the page as it is now."""
    page.evaluate(AXE.read_text())
    options = "{rules: {'target-size': {enabled: true}}, resultTypes: ['violations']}"
    violations = page.evaluate(f"axe.run(document, {options})")["violations"]
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
