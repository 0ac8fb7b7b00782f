import asyncio
import inspect
import subprocess
import sys
from datetime import date, datetime, timedelta, timezone

import pytest

from edward import AsyncEdward, Edward, EdwardError
from edward.errors import BadInput

PACIFIC = timezone(timedelta(hours=-8))


@pytest.fixture
def memory(url, token, mind, tmp_path):
    with Edward(mind, home=tmp_path, url=url, token=token) as memory:
        yield memory


def texts(reply):
    return [node["text"] for node in reply["nodes"]]


def test_times_are_taken_as_datetimes_dates_or_text(memory):
    memory.ingest("The locker code is 1188", at=datetime(2024, 3, 1, 23, 30, tzinfo=PACIFIC))
    memory.capture([{"text": "The locker is blue", "at": date(2024, 6, 1)}, "The locker is full"])
    first, second, _ = memory.lines(oldest_first=True)["lines"]
    assert (first["at"], second["at"]) == ("2024-03-01T23:30:00-08:00", "2024-06-01")
    assert texts(memory.recall("locker", at=datetime(2024, 4, 1))) == ["The locker code is 1188"]
    assert texts(memory.recall("locker", since=date(2024, 5, 1), until="2024-07-01")) == [
        "The locker is blue"
    ]


def test_ids_are_minted_before_sending_unless_given(memory, monkeypatch):
    sent, call = [], memory._connection.call
    monkeypatch.setattr(memory._connection, "call", lambda *request: sent.append(request) or call(*request))
    event = {"text": "ok"}
    stored = memory.capture([event, event, {"text": "ok", "id": "mine"}])
    assert stored["stored"] == 3 and stored["ids"][2] == "mine" and event == {"text": "ok"}
    assert call(*sent[0])["duplicates"] == 3


def test_a_line_is_edited_pinned_and_forgotten(memory):
    [line] = memory.ingest("The kettle is blue")["ids"]
    assert memory.edit(line, "The kettle is red")["text"] == "The kettle is red"
    [moment] = memory.moments()["moments"]
    assert memory.pin(moment["id"])["moments"][0]["pinned"]
    assert memory.forget([])["forgotten"] == 0
    assert memory.forget(line)["forgotten"] == 1 and memory.status()["lines"] == 0


def test_the_user_is_asked_about(memory):
    ids = memory.ingest("I live in Leeds", vad={"valence": 0.9}, at=date(2024, 3, 1))["ids"]
    assert "Leeds" in memory.ask("Where do I live?")["answer"]
    assert memory.profile(at=date(2024, 1, 1))["facts"] == []
    assert memory.mood(since=date(2024, 3, 1))["mean"]["valence"] == pytest.approx(0.9)
    memory.propose("The user is in Yorkshire", ids)
    memory.review(accept=memory.facts("proposed")["facts"][0]["id"])
    assert {fact["value"] for fact in memory.profile()["facts"]} == {"Leeds", "The user is in Yorkshire"}
    assert "Leeds" in memory.chat("Where do I live?", "monday")["response"]


def test_the_graph_is_read_and_taught(memory):
    memory.learn("Home -> Park", name="walk")
    assert [path["name"] for path in memory.paths()["paths"]] == ["walk"]
    assert memory.predict("home")["next"][0]["concept"] == "park"
    assert memory.think("home")["thoughts"][0]["path"] == ["home", "park"]
    assert memory.associations("park")["associations"][0]["concept"] == "home"
    assert [concept["name"] for concept in memory.concepts("pa")["concepts"]] == ["park"]
    assert memory.sleep()["regions"] == len(memory.regions()["regions"])


def test_files_are_imported_exported_and_restored(memory, tmp_path, mind):
    (notes := tmp_path / "notes.jsonl").write_text('{"text": "The tent is in locker 41"}\n')
    report = memory.import_files(notes)
    assert report["stored"] == len(memory.imports()["imports"]) == 1
    memory.export(tmp_path / "mind.jsonl")
    twin = memory.with_mind(f"{mind}-twin")
    twin.restore(tmp_path / "mind.jsonl")
    memory.undo_import(report["import_id"])
    assert (texts(memory.recall("tent")), texts(twin.recall("tent"))) == ([], ["The tent is in locker 41"])
    assert twin.mind in [each["name"] for each in memory.minds()["minds"]]
    assert twin.reset()["forgotten"] == 1


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda memory: memory.ingest(" "), "text is empty"),
        (lambda memory: memory.ingest("a", speeker="Ann"), "speeker is not a field"),
        (lambda memory: memory.capture("one line"), "list of events"),
        (lambda memory: memory.ingest("a", metadata={"a": object()}), "cannot be written as JSON"),
        (lambda memory: memory.lines(ids=[]), "ids is empty"),
        (lambda memory: memory.with_mind(None), "name is empty"),
    ],
)
def test_bad_input_names_its_cause(memory, misuse, cause):
    with pytest.raises(BadInput, match=cause):
        misuse(memory)


def test_the_async_twin_has_every_method_and_runs_them_at_once(url, token, mind, tmp_path):
    for name, method in inspect.getmembers(Edward, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            assert inspect.signature(getattr(AsyncEdward, name)) == inspect.signature(method)

    async def converse():
        async with AsyncEdward(mind, home=tmp_path, url=url, token=token) as memory:
            await asyncio.gather(*(memory.ingest(f"Locker {number} is mine") for number in range(8)))
            with pytest.raises(EdwardError):
                await memory.recall("")
            return await memory.recall("locker 5", k=1), await memory.status()

    found, status = asyncio.run(converse())
    assert texts(found) == ["Locker 5 is mine"] and status["lines"] == 8


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("import edward", "edward.library edward.client json"),
        ("from edward import Edward, AsyncEdward", "numpy pydantic neo4j redis onnxruntime mcp"),
        ("import edward.cli.commands.hook", "numpy pydantic mcp rich asyncio detect_secrets"),
    ],
)
def test_clients_import_nothing_heavy(statement, unwanted):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{statement}; import sys; print(*sys.modules)"], text=True
    )
    assert not set(unwanted.split()) & set(loaded.split())
