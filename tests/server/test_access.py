import json
import logging
import secrets

import httpx2
import pytest

from edward.access import ACTIONS

PUBLIC = {"/health", "/ready", "/explorer/sign-in"}


@pytest.fixture
def grant(http):
    def grant(actions, minds, name=None):
        made = http.post(
            "/tokens", json={"name": name or secrets.token_hex(), "actions": actions, "minds": minds}
        )
        return {"Authorization": f"Bearer {made.json()['token']}"}

    return grant


@pytest.fixture(scope="module")
def spec(http):
    return http.get("/openapi.json").json()


def example(schema, spec):
    """The least that a schema accepts, so that a request gets as far as the check of its token."""
    if "$ref" in schema:
        return example(spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]], spec)
    if "anyOf" in schema:
        return example(schema["anyOf"][0], spec)
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") == "object":
        return {name: example(schema["properties"][name], spec) for name in schema.get("required", ())}
    if schema.get("type") == "array":
        return [example(schema["items"], spec)]
    return {"string": "a -> b", "integer": 1, "number": 0.5, "boolean": True}[schema.get("type", "string")]


def requests_for(spec, mind):
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            asked = operation.get("parameters", ())
            query = {one["name"]: example(one["schema"], spec) for one in asked if one.get("required")}
            query |= {one["name"]: mind for one in asked if one["name"] == "mind"}
            body = operation.get("requestBody", {}).get("content", {}).get("application/json")
            if body and "$ref" in body["schema"]:
                fields = spec["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]][
                    "properties"
                ]
                named = {name: mind for name in ("mind", "session_id") if name in fields}
                body = example(body["schema"], spec) | named
            yield method.upper(), path, {"params": query, "json": body}, operation


def test_every_route_refuses_no_token_and_another_minds(url, spec, grant, mind, tell, call):
    tell("a secret line")
    stranger, refused = grant(list(ACTIONS), ["someone-else"]), {}
    with httpx2.Client(base_url=url) as client:
        for method, path, request, operation in requests_for(spec, mind):
            if operation.get("security") != []:
                refused[method, path] = tuple(
                    client.request(method, path, headers=headers, **request).status_code
                    for headers in ({}, stranger)
                )
            else:
                assert path in PUBLIC
    assert ("POST", "/recall") in refused
    assert {route: statuses for route, statuses in refused.items() if statuses != (401, 403)} == {}
    assert call("GET /status")["revision"] == 2


def test_a_token_may_do_only_its_actions(http, grant, mind, tell):
    [id_] = tell("apple bread")
    asks = {
        "read": ("/recall", {"query": "apple"}),
        "write": ("/capture", {"events": [{"text": "cider"}]}),
        "edit": ("/lines/edit", {"id": id_, "text": "apple jam"}),
        "delete": ("/forget", {"ids": ["none"]}),
    }
    for held in asks:
        token = grant([held], [mind])
        statuses = {
            action: http.post(path, json={"mind": mind, **body}, headers=token).status_code
            for action, (path, body) in asks.items()
        }
        assert statuses == {action: 200 if action == held else 403 for action in asks}


@pytest.mark.parametrize(
    ("action", "path", "body"),
    [
        ("write", "/capture", {"events": [{"id": "a", "text": "replaced", "revise": True}]}),
        ("delete", "/forget", {"query": "apple"}),
        ("admin", "/minds/rename", {"to": "someone-else"}),
    ],
)
def test_one_action_cannot_be_used_for_another(http, grant, mind, action, path, body):
    assert http.post(path, json={"mind": mind, **body}, headers=grant([action], [mind])).status_code == 403


def test_a_token_is_stored_hashed_and_revoked_at_once_on_every_daemon(open_brain, http, grant, mind, driver):
    header = grant(["read"], [mind], name=mind)
    token = header["Authorization"].split()[1]
    assert (
        token
        not in str(driver.execute_query("MATCH (t:Token) RETURN t {.*}").records) + http.get("/tokens").text
    )
    assert http.post("/tokens", json={"name": mind, "actions": ["read"], "minds": None}).status_code == 409
    with open_brain() as second:
        assert second.tokens.grant(token).minds == {mind}
        http.post("/tokens/revoke", json={"name": mind})
        assert second.tokens.grant(token) is None
    assert http.get("/status", params={"mind": mind}, headers=header).status_code == 401


def test_the_command_makes_a_token_that_a_client_can_use(edward, mind):
    token = edward("tokens", "create", mind, "--mind", mind, "--allow", "read").stdout.strip()
    assert mind in edward("tokens").stdout
    edward("status", env={"EDWARD_TOKEN": token})
    assert "not allowed to write" in edward("ingest", "a", env={"EDWARD_TOKEN": token}, check=False).stderr


def test_the_access_log_says_which_token_did_what_and_holds_no_text(http, grant, mind, caplog):
    header = grant(["read"], [mind], name=mind)
    with caplog.at_level(logging.INFO, "edward.access"):
        http.get("/associations", params={"mind": mind, "concept": "zanzibar"}, headers=header)
        http.post("/forget", json={"mind": mind, "ids": ["zanzibar"]}, headers=header)
        http.get("/zanzibar", headers=header)
        http.get("/health")
    rows = [json.loads(record.message) for record in caplog.records if record.name == "edward.access"]
    assert [
        (row["route"], row["action"], row["mind"], row["status"]) for row in rows if row["token"] == mind
    ] == [
        ("GET /associations", "read", mind, 200),
        ("POST /forget", "delete", mind, 403),
        ("none", None, None, 404),
    ]
    assert "zanzibar" not in str(rows)


def test_readiness_and_metrics(http, url, tell):
    tell("apple")
    assert httpx2.get(f"{url}/ready").json()["status"] == "ready"
    metrics = http.get("/metrics").text
    assert 'edward_request_seconds_count{route="GET /ready",status="200"}' in metrics
    assert float(metrics.partition("\nedward_index_bytes ")[2].split()[0]) > 0
