"""A program written against any release keeps working: the API may only grow."""

import copy
import json
from pathlib import Path

import pytest

from tests.support.site import ROOT

RELEASED = sorted(Path(__file__).parent.glob("*/openapi.json"))
CURRENT = json.loads((ROOT / "frontend" / "src" / "api" / "openapi.json").read_text())


def fields(api, schema, path):
    """Each field below a schema, as its path, its own schema and whether it is required."""
    for part in schema.get("allOf", []) + schema.get("oneOf", []):
        yield from fields(api, part, path)
    if "$ref" in schema:
        yield from fields(api, api["components"]["schemas"][schema["$ref"].split("/")[-1]], path)
    if "items" in schema:
        yield from fields(api, schema["items"], f"{path}[]")
    for name, field in schema.get("properties", {}).items():
        yield f"{path}.{name}", field, name in schema.get("required", [])
        yield from fields(api, field, f"{path}.{name}")


def body_fields(api, message, path):
    schema = message.get("content", {}).get("application/json", {}).get("schema", {})
    return fields(api, schema, path)


def terms(api):
    """What the API offers its callers, and what it demands of them."""
    offers, demands = set(), set()
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            inputs = [
                (f"{route} takes ?{given['name']}", given["schema"], given.get("required"))
                for given in operation.get("parameters", [])
            ]
            inputs += body_fields(api, operation.get("requestBody", {}), f"{route} takes body")
            for name, field, required in inputs:
                offers |= {
                    f"{name}: {kind}" for kind in [field.get("type"), *field.get("enum", [])]
                }
                demands |= {(route, name)} if required else set()
            for status, reply in operation["responses"].items():
                offers.add(f"{route} gives {status}")
                for name, field, required in body_fields(api, reply, f"{route} gives {status}"):
                    offers.add(f"{name}: {field.get('type')}")
                    offers |= {f"{name} always"} if required else set()
                    offers |= set() if field.get("nullable") else {f"{name} is never null"}
            offers.add(route)
    return offers, demands


def breaks(old, new):
    (old_offers, old_demands), (new_offers, new_demands) = terms(old), terms(new)
    added = {name for route, name in new_demands - old_demands if route in old_offers}
    return (old_offers - new_offers) | {f"{name} is now required" for name in added}


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_nothing_that_a_release_offered_is_gone(released):
    assert breaks(json.loads(released.read_text()), CURRENT) == set()


def test_a_lost_route_or_field_or_a_new_demand_would_be_noticed():
    changed = copy.deepcopy(CURRENT)
    del changed["paths"]["/api/v1/statistics"]
    del changed["components"]["schemas"]["Game"]["properties"]["circling"]
    changed["components"]["schemas"]["NewGameRequest"]["required"].append("deal")
    assert breaks(CURRENT, changed) >= {
        "GET /api/v1/statistics",
        "GET /api/v1/games/{id} gives 200.circling: boolean",
        "POST /api/v1/games takes body.deal is now required",
    }
