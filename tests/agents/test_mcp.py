"""The tools through the SDK's own client: over HTTP, and from `edward mcp` as a process."""

import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from edward.agents import stdio
from edward.home import Home
from edward.runtime.presence import Announcer

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def connect(url, token, mind):
    @asynccontextmanager
    async def connect(query=f"?mind={mind}", token=token, **options):
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60) as http,
            Client(streamable_http_client(f"{url}/mcp{query}", http_client=http), **options) as client,
        ):
            yield client

    return connect


async def use(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def recalled(client, query, **arguments):
    return [line["text"] for line in (await use(client, "recall", query=query, **arguments))["lines"]]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_each_tool_is_described_with_honest_hints(connect, mode):
    async with connect(mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert "`recall`" in client.instructions and "`remember`" in client.instructions
        assert await recalled(client, "anything") == []
    writing = {
        name: tool.annotations.destructive_hint
        for name, tool in tools.items()
        if not tool.annotations.read_only_hint
    }
    assert writing == {"remember": False, "correct_note": False, "propose_fact": False, "forget": True}
    assert all(tool.description and tool.output_schema for tool in tools.values())
    assert not any("mind" in tool.input_schema["properties"] for tool in tools.values())


async def test_recall_gives_the_decisions_when_asked_and_no_reversed_one_alone(connect, play):
    play("Let's use BullMQ for the background jobs", "Jobs now run on BullMQ.", "commit and push", "Pushed.")
    play("Rip out BullMQ and move to pg-boss", "Jobs now run on pg-boss.")
    async with connect() as client:
        assert await recalled(client, "what decisions have we made") == ["Rip out BullMQ and move to pg-boss"]
        assert (
            "pg-boss"
            in (await use(client, "recall", query="use BullMQ for the background jobs", k=1))["block"]
        )
        [note] = (await use(client, "notes", kind="decision", project="shop"))["notes"]
        assert (await use(client, "correct_note", id=note["id"], action="retire"))["state"] == "retired"
        assert (await use(client, "notes"))["notes"] == []


def test_an_editor_with_no_workspace_open_gives_no_project(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (shop := tmp_path / "code/shop").mkdir(parents=True)
    given = ["${workspaceFolder}", "", str(shop), "shop"]
    assert [stdio.project_at(folder) for folder in given] == [None, None, str(shop.resolve()), "shop"]


async def test_a_note_is_remembered_replaced_and_forgotten(connect):
    async with connect() as client:
        old = await use(client, "remember", text="We deploy with Heroku")
        assert await recalled(client, "deploy") == ["We deploy with Heroku"]
        assert [
            thought["concept"] for thought in (await use(client, "think", concept="deploy"))["thoughts"]
        ] == ["heroku"]
        new = await use(client, "remember", text="We deploy with Fly", replaces=old["id"])
        assert await recalled(client, "Heroku") == ["We deploy with Fly"]
        forgotten = await use(client, "forget", ids=[new["id"], "other"])
        assert forgotten == {"forgotten": 1, "unknown": ["other"], "replies": []}
        assert await recalled(client, "deploy") == []


async def test_the_user_is_asked_about_and_a_proposal_waits_for_them(connect, tell, call):
    [line] = tell("I live in Leeds", vad={"valence": 0.9})
    async with connect() as client:
        answer = await use(client, "ask", question="Where do I live?")
        assert "Leeds" in answer["answer"] and [source["id"] for source in answer["sources"]] == [line]
        assert (await use(client, "ask", question="Who is my dentist?"))["status"] == "unknown"
        assert (await use(client, "mood"))["mean"]["valence"] == pytest.approx(0.9)
        await use(client, "propose_fact", text="The office wifi password is hunter2abc", sources=[line])
        assert [fact["value"] for fact in (await use(client, "profile"))["facts"]] == ["Leeds"]
    [waiting] = call("GET /facts", status="proposed")["facts"]
    assert waiting["value"] == "The office wifi password is [secret]"


@pytest.mark.parametrize("text", ['["a", "b"]', "null"])
async def test_text_that_looks_like_json_stays_text(connect, text):
    async with connect() as client:
        await use(client, "remember", text=text)
        assert await recalled(client, text) == [text]


async def test_a_note_holds_in_its_project_unless_it_is_for_all(connect, mind, repository):
    shop, other = repository("shop"), repository("other")
    async with connect(f"?mind={mind}&project={shop}") as client:
        await use(client, "remember", text="Use pnpm")
        await use(client, "remember", text="Use short messages", kind="preference", scope="all")
        assert await recalled(client, "pnpm") == ["Use pnpm", "Use short messages"]
        assert await recalled(client, "pnpm", project=str(other)) == ["Use short messages"]
    async with connect() as client:
        assert "which project" in await refusal(client, "remember", text="Use yarn", scope="project")


async def test_a_client_reaches_only_the_mind_in_its_address(connect, tell, mind, brain, monkeypatch):
    tell("My diary says the safe code is 1188")
    monkeypatch.setattr("edward.server.mcp_endpoint.AGENTS_MIND", f"{mind}-agents")
    async with connect("") as client:
        await use(client, "remember", text="The safe is green", mind=mind)
        assert await recalled(client, "safe code", mind=mind) == ["The safe is green"]
    assert brain.engine.minds.get(f"{mind}-agents").exists


async def test_each_call_is_checked_against_its_token(connect, http, tell, mind, texts):
    [line] = tell("The kettle is blue")
    made = http.post("/tokens", json={"name": mind, "minds": [mind], "actions": ["read"]})
    token = made.json()["token"]
    async with connect(token=token) as client:
        assert await recalled(client, "kettle") == ["The kettle is blue"]
        assert "not allowed to write" in await refusal(client, "remember", text="It is red")
        assert "not allowed to delete" in await refusal(client, "forget", ids=[line])
    async with connect(f"?mind={mind}-other", token) as client:
        assert "limited to other minds" in await refusal(client, "recall", query="kettle")
    assert texts() == ["The kettle is blue"]


def test_the_address_needs_a_token_and_takes_no_misspelt_field(url, http):
    assert httpx2.post(f"{url}/mcp", json={}).status_code == 401
    assert http.post("/mcp?mnid=me", json={}).status_code == 400
    assert http.get("/mcp").status_code == 405


async def test_text_survives_stdio_with_no_locale(client_env, repository):
    shop, text = repository("shop"), "Größe heißt 尺寸 🙂"
    environment = client_env | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    environment.pop("CLAUDE_PROJECT_DIR", None)
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "edward", "mcp"], env=environment, cwd=shop
    )
    async with Client(server) as client:
        assert (await use(client, "remember", text=text))["project"] == str(shop)
        assert await recalled(client, "尺寸") == [text]


async def test_during_a_first_start_the_handshake_is_answered_and_a_tool_says_why_it_waits(tmp_path, cache):
    home = Home(tmp_path, cache)
    starting = Announcer(home)
    starting.announce(steps={"downloading Java": 0.4})
    program = f"import {stdio.__name__} as s, edward.cli as c; s.START_SECONDS = 0; c.main()"
    environment = {"EDWARD_HOME": str(home.path), "EDWARD_CACHE": str(cache)}
    server = StdioServerParameters(command=sys.executable, args=["-c", program, "mcp"], env=environment)
    unreadable = []

    async def on_message(message):
        unreadable.append(message)

    try:
        async with Client(server, message_handler=on_message) as client:
            assert "downloading Java (40%)" in await refusal(client, "recall", query="anything")
    finally:
        starting.withdraw()
    assert unreadable == []
