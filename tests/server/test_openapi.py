"""The OpenAPI document says what the daemon does."""

import httpx2
import pytest
from fastapi.openapi.models import OpenAPI
from jsonschema import Draft202012Validator


@pytest.fixture(scope="module")
def document(http):
    return http.get("/openapi.json").json()


def closed(schema):
    """The same schema, with no room for a field that it does not name."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    shut = (
        {"additionalProperties": False} if schema.get("type") == "object" and "properties" in schema else {}
    )
    return shut | {name: closed(part) for name, part in schema.items()}


@pytest.fixture
def checked(document, http, mind):
    """Calls a route, and holds the request and the reply to the document."""

    def hold(value, content):
        schema = content["content"]["application/json"]["schema"]
        Draft202012Validator(closed(schema | {"components": document["components"]})).validate(value)

    def checked(route, status="200", **fields):
        method, path = route.lower().split()
        operation, fields = document["paths"][path][method], {"mind": mind} | fields
        if method == "get":
            named = {parameter["name"] for parameter in operation.get("parameters", [])}
            assert fields.keys() - {"mind"} <= named
            response = http.get(path, params={name: fields[name] for name in fields.keys() & named})
        else:
            hold(fields, operation["requestBody"])
            response = http.post(path, json=fields)
        assert str(response.status_code)[0] == status[0], (route, response.text)
        hold(response.json(), operation["responses"][status])
        return response.json()

    return checked


def test_it_is_valid_and_names_each_operation_once(document):
    OpenAPI.model_validate(document)
    names = [operation["operationId"] for path in document["paths"].values() for operation in path.values()]
    assert len(names) == len(set(names))


def test_it_asks_for_a_bearer_token_just_where_the_daemon_does(document, url):
    assert document["components"]["securitySchemes"] == {"token": {"type": "http", "scheme": "bearer"}}
    with httpx2.Client(base_url=url) as stranger:
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                declared = operation.get("security", document["security"]) == [{"token": []}]
                assert (stranger.request(method, path).status_code == 401) == declared, path


def test_real_replies_fit_it(checked, document, mind):
    said = ["I live in Leeds", "I went hiking yesterday and loved it", "The hiking trail was muddy. " * 30]
    ids = checked("POST /capture", events=[{"text": text, "metadata": {"tags": ["a"]}} for text in said])[
        "ids"
    ]
    checked("POST /learn", steps="Home -> Park", name="walk")
    checked("POST /notes", text="Use pnpm")
    checked("POST /hook/start", session="one")
    checked("POST /recall", query="hiking yesterday", explain=True)
    checked("POST /ask", question="When did I go hiking?")
    checked("POST /chat", message="Where do I live?", session_id="one")
    checked("POST /retrieve", query="hiking", session_id="one")
    [fact] = checked("POST /facts/propose", text="The user hikes", sources=ids[1:2])["proposed"]
    checked("POST /facts/review", accept=[fact["id"]])
    checked("POST /consolidate")
    checked("POST /moments/pin", moment=checked("GET /moments")["moments"][0]["id"])
    checked("POST /lines/edit", id=ids[2], text="The hiking trail was dry")
    checked("POST /concepts/edit", concept="hiking", importance=0.9)
    checked("POST /paths/edit", path="walk", importance=0.9)
    checked("POST /imports/begin", name="notes")
    needed = {"concept": "hiking", "words": "hiking", "id": ids[0], "name": "Leeds"}
    for path, operations in document["paths"].items():
        reply = operations.get("get", {}).get("responses", {}).get("200", {})
        if reply.get("content", {}).get("application/json", {}).get("schema"):
            required = (each["name"] for each in operations["get"].get("parameters", []) if each["required"])
            checked(f"GET {path}", **{name: needed[name] for name in required})
    checked("POST /lines/edit", "4XX", id="nothing", text="a")
    checked("POST /forget", query="hiking")
    checked("POST /forget", ids=ids[:1])
    checked("POST /minds/delete")
