"""Every reading operation keeps to its scope. A new one is covered as soon as it is declared."""

import secrets
from typing import get_args

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from edward.requests import operations
from edward.requests.base import Read

ELSEWHERE, LATER = "zanzibar", "quokka"
SCOPE = {"project": "a", "at": "2024-03-01T12:00:00+00:00"}
# Each is tried in every text field: words that the hidden lines share, near spellings, and so on.
PROBES = [
    "harbour",
    "Anna",
    "zanzibor quokko",
    "Where do I live?",
    "What did Anna do at the harbour?",
    "What do you know about me?",
    "seen",
    "2024-03-01",
]
READING = [shape for shape in operations() if shape.operation.actions[0] == "read"]


def lines_about(marker, minute, **fields):
    """In the same Moment as the lines in scope, and sharing their words."""
    said = [
        f"I live in {marker.title()} now, by the harbour",
        f"Anna took the harbour {marker} ferry with {marker.title()} Smith today and I loved it",
        f"I am allergic to {marker}",
        f"harbour {marker}",
    ]
    return [
        {"id": f"{marker}-{n}", "text": text, "at": f"2024-03-01T{minute}:{n:02}+00:00", **fields}
        | {"speaker": marker if n == 3 else "user", "metadata": {"tags": [marker]}, "vad": {"valence": 0.0}}
        for n, text in enumerate(said)
    ]


VISIBLE = [
    {"id": "seen", "text": "Anna walked to the harbour", "at": "2024-03-01T11:50:00+00:00", "project": "a"},
    {"id": "home", "text": "I live in Leeds", "at": "2024-03-01T11:51:00+00:00"},
    {"id": "boats", "text": "The harbour boats were lovely", "at": "2024-03-01T11:58:00+00:00"},
]


@pytest.fixture
def planted(brain, mind, tell, call, wait_until):
    tell(*VISIBLE, *lines_about(ELSEWHERE, "11:55", project="b"), *lines_about(LATER, "12:05"))
    call("POST /notes", text=f"The harbour uses {ELSEWHERE}", project="b")
    for marker in (ELSEWHERE, LATER):
        [fact] = call("POST /facts/propose", text=f"Likes the {marker} harbour", sources=[f"{marker}-1"])[
            "proposed"
        ]
        call("POST /facts/review", accept=[fact["id"]])
    call("POST /learn", steps=f"harbour -> {LATER}", name=LATER)
    call("POST /answers", question=f"What is the harbour {ELSEWHERE}?")
    run = call("POST /imports/begin", name=ELSEWHERE)
    call("POST /imports/events", events=[{"text": f"harbour {ELSEWHERE} again", "project": "b"}], **run)
    tell(f"Back at the harbour, {ELSEWHERE}", project="b")
    call("POST /consolidate")
    brain.slow_reading.read(mind)
    wait_until(lambda: not any(call("GET /status")[count] for count in ("pending", "unread")))


def variants(shape):
    """Requests of one shape: each probe in the fields that it needs, then in each optional text field."""
    fields = {name: field for name, field in shape.model_fields.items() if name not in Read.model_fields}

    def value(field, probe):
        kinds = get_args(field.annotation)
        return (
            [probe]
            if str(field.annotation).startswith("list")
            else kinds[0]
            if kinds and isinstance(kinds[0], str)
            else probe
        )

    flags = {name: True for name, field in fields.items() if field.annotation is bool and not field.default}
    for number, probe in enumerate(PROBES):
        needed = {name: value(field, probe) for name, field in fields.items() if field.is_required()}
        if needed or not number:
            yield needed
            yield from [needed | {name: True} for name in flags if not number]
        for name, field in fields.items():
            if not field.is_required() and "str" in str(field.annotation) and probe in ("harbour", "Anna"):
                yield needed | {name: value(field, probe)}


def replies(http, shape, mind, scope, headers=None):
    method, path = shape.operation.route.split()
    for fields in variants(shape):
        given = {"params" if method == "GET" else "json": {"mind": mind, **fields, **scope}}
        response = http.request(method, path, headers=headers, **given)
        assert response.status_code < 500, response.text
        yield response


def test_every_reading_operation_takes_a_scope():
    assert [shape.__name__ for shape in READING if not issubclass(shape, Read)] == []


def test_no_field_of_any_reply_shows_another_project_or_a_later_time(http, mind, planted):
    def leaks(shape, scope):
        answered = list(replies(http, shape, mind, scope))
        assert any(response.is_success for response in answered), shape.operation.route
        return {marker for marker in (ELSEWHERE, LATER) for one in answered if marker in one.text.lower()}

    scoped = {shape.operation.route: found for shape in READING if (found := leaks(shape, SCOPE))}
    assert scoped == {}
    # The same requests with no scope do reach the markers, so the test above could have failed.
    quick = [shape for shape in READING if not shape.operation.slow]
    assert sum(bool(leaks(shape, {})) for shape in quick) > len(quick) * 2 / 3


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_no_reading_tool_shows_another_project(url, token, mind, planted, anyio_backend):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60) as http,
        Client(streamable_http_client(f"{url}/mcp?mind={mind}&project=a", http_client=http)) as client,
    ):
        tools = [tool for tool in (await client.list_tools()).tools if tool.annotations.read_only_hint]
        said = {
            (tool.name, probe): str(await client.call_tool(tool.name, dict.fromkeys(needed, probe))).lower()
            for tool in tools
            for needed in [tool.input_schema.get("required", ())]
            for probe in (PROBES if needed else PROBES[:1])
        }
    assert [asked for asked, text in said.items() if ELSEWHERE in text] == []
    assert {name for (name, _), text in said.items() if LATER in text} >= {"recall", "think", "profile"}


def test_a_scope_gives_what_a_mind_of_its_lines_alone_would(mind, tell, call, planted):
    tell(*VISIBLE, mind=(alone := secrets.token_hex()))

    def both(route, field, **asked):
        return (call(route, mind=name, **asked, **SCOPE)[field] for name in (mind, alone))

    for route, field, asked in [
        ("GET /next", "next", {"words": "harbour"}),
        ("GET /mood", "mean", {}),
        ("GET /status", "lines", {}),
    ]:
        scoped, expected = both(route, field, **asked)
        assert scoped == expected, route
    for route, field, keys, asked in [
        ("GET /associations", "associations", ("concept", "count"), {"concept": "harbour"}),
        ("GET /concepts", "concepts", ("name", "count"), {}),
        ("GET /profile", "facts", ("slot", "value", "sources"), {}),
        ("GET /moments", "moments", ("start", "end", "size"), {}),
    ]:
        scoped, expected = (
            sorted([one[key] for key in keys] for one in found) for found in both(route, field, **asked)
        )
        assert scoped == expected != [], route


def test_the_mood_in_a_project_is_not_moved_by_another(tell, call):
    tell("A plain day", project="a", vad={"valence": 0.5})
    tell("A dreadful day", project="b", vad={"valence": 0.0})
    assert call("GET /mood")["mood"]["valence"] < 0.4
    assert call("GET /mood", project="a")["mood"]["valence"] == 0.5


def test_a_token_that_may_only_read_changes_nothing_and_sees_no_kept_question(
    brain, http, mind, call, planted
):
    made = http.post("/tokens", json={"name": mind, "actions": ["read"], "minds": [mind]}).json()
    reader = {"Authorization": f"Bearer {made['token']}"}

    def stored():
        brain.uses.write(mind)
        return sorted(http.get("/export", params={"mind": mind}).text.splitlines()[1:-1])

    before, kept = stored(), call("GET /answers")
    for shape in READING:
        statuses = {response.status_code for response in replies(http, shape, mind, {}, reader)}
        assert (200 in statuses) == (shape.operation.actions == ("read",)), shape.operation.route
    assert stored() == before
    assert call("GET /answers") == kept and kept["answers"]
    assert http.get("/answers", params={"mind": mind}, headers=reader).json()["answers"] == []
    call("POST /recall", query="harbour")
    assert stored() != before


def test_the_commands_take_a_scope(edward, planted):
    for words in (["think", "harbour"], ["profile"]):
        assert ELSEWHERE in edward(*words).stdout.lower()
        shown = edward(*words, "--project", SCOPE["project"], "--at", SCOPE["at"]).stdout.lower()
        assert ELSEWHERE not in shown and LATER not in shown
