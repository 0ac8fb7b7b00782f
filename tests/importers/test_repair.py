"""Importing again mends what release 0.1.0 stored. `stored_by_0_1_0.json` has its events for these files."""

import io
import json
from contextlib import closing
from datetime import UTC
from pathlib import Path

import pytest

from edward.importers.entries import Options
from edward.importers.files import Files
from edward.importers.run import Import
from edward.requests.transfer import BeginImport, FinishImport, ImportEvents

CASES = json.loads(Path(__file__).with_name("stored_by_0_1_0.json").read_text(encoding="utf-8"))
STEPS = {"begin": BeginImport, "events": ImportEvents, "finish": FinishImport}


@pytest.fixture
def upload(brain):
    def upload(name, mind):
        def sink(step, fields):
            return brain.handle(STEPS[step](mind=mind, **fields))

        with closing(Files(Options(UTC))) as files:
            files.add_upload(lambda: io.BytesIO(CASES[name]["file"].encode()), name)
            run = Import(files, sink, name, name)
            list(run.steps())
        return run.report

    return upload


@pytest.fixture
def stored_before(brain, mind, cypher):
    def store(name):
        run = brain.handle(BeginImport(mind=mind, name=name, key=name))
        brain.handle(ImportEvents(mind=mind, events=CASES[name]["events"], **run))
        brain.handle(FinishImport(mind=mind, **run))
        cypher("MATCH (run:Import {mind: $mind}) REMOVE run.me")
        return [event["id"] for event in CASES[name]["events"]]

    return store


@pytest.fixture
def lines(brain):
    return lambda mind: list(brain.engine.minds.get(mind).timeline.lines.values())


@pytest.mark.parametrize("name", [name for name in CASES if name != "branches.json"])
def test_importing_again_gives_what_a_first_import_does(name, stored_before, upload, lines, mind):
    def said(mind):
        return sorted((line.text, line.speaker, line.when or "", line.given_vad) for line in lines(mind))

    stored_before(name)
    upload(name, f"{mind}-new")
    assert said(mind) != said(f"{mind}-new")
    assert upload(name, mind)["skipped"] == 0
    assert said(mind) == said(f"{mind}-new")
    assert upload(name, mind)["stored"] == 0
    assert "madeUpPw9x" not in str([(line.text, line.earlier) for line in lines(mind)])


def test_what_was_forgotten_or_edited_stays_so(stored_before, upload, lines, call, mind):
    forgotten, edited = stored_before("chat.txt")
    call("POST /forget", ids=[forgotten])
    call("POST /lines/edit", id=edited, text="Write to nobody")
    report = upload("chat.txt", mind)
    assert (report["forgotten"], report["duplicates"], report["stored"]) == (1, 1, 1)
    assert sorted(line.text for line in lines(mind)) == ["It came to 148.50", "Write to nobody"]


def test_what_should_never_have_been_stored_is_offered_and_not_deleted(
    stored_before, upload, lines, edward, mind
):
    stored_before("branches.json")
    assert "edward imports stale" in upload("branches.json", mind)["notes"][0]
    assert len(lines(mind)) == 2
    assert "peanuts" in edward("imports", "stale", "--forget", "--yes").stdout
    assert [line.text for line in lines(mind)] == ["I am allergic to walnuts."]


def test_stored_secrets_are_found_and_masked_on_request(stored_before, tell, edward, lines, upload, mind):
    stored_before("session.jsonl")
    tell("The wifi password is kettle42")
    found = edward("doctor", "--deep", check=False).stdout
    assert "unmasked in 1 line from agents" in found
    assert "madeUpPw9x" not in edward("secrets").stdout
    edward("secrets", "mask", "--yes")
    assert {"**Password:** [secret]", "The wifi password is kettle42"} <= {line.text for line in lines(mind)}
    upload("session.jsonl", mind)
    assert [line.text for line in lines(mind)].count("**Password:** [secret]") == 1
