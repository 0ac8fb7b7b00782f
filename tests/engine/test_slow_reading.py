from types import SimpleNamespace

import pytest

from edward.errors import Unavailable
from edward.models.catalogue import READER
from edward.profile import linking
from edward.requests.admin import ShowStatus
from edward.requests.facts import ShowProfile


def on(day, text, clock="12:00", **fields):
    return {"text": text, "at": f"{day}T{clock}:00+00:00", **fields}


@pytest.fixture
def known(brain, mind):
    """The Facts that hold once every line is read."""
    brain.reader.models.fetch(READER)

    def known(brain=brain, **fields):
        brain.slow_reading.read(mind)
        facts = brain.handle(ShowProfile(mind=mind, **fields))["facts"]
        return [
            " ".join(filter(None, [fact.get("owner"), fact.get("label", fact["slot"]), fact["value"]]))
            + "?" * ("doubt" in fact and not fact["until"])
            for fact in facts
        ]

    return known


@pytest.fixture
def leads(call):
    def leads(query):
        rows = call("POST /recall", query=query)["block"].splitlines()
        return " ".join(row for row in rows if row.startswith("Known"))

    return leads


def test_a_line_waits_unread_and_another_daemon_can_finish_it(open_brain, call, mind, tell, known, cypher):
    tell("Helen is my manager.", "Soup for lunch.")
    assert (call("GET /status")["unread"], call("GET /profile")["facts"]) == (1, [])
    with open_brain() as other:
        assert known(other) == ["manager Helen"]
        assert other.handle(ShowStatus(mind=mind))["unread"] == 0
    assert (call("GET /status")["unread"], call("GET /profile")["facts"][0]["value"]) == (0, "Helen")
    query = "MATCH (f:Fact {mind: $mind})-[:JUSTIFIED_BY]->(line) RETURN f.label AS label, line.text AS text"
    assert cypher(query) == [{"label": "manager", "text": "Helen is my manager."}]
    call("POST /rebuild")
    assert call("GET /profile")["facts"][0]["value"] == "Helen"


def test_forgetting_and_editing_undo_what_was_read(call, tell, known, cypher):
    first, second = tell(on("2024-01-01", "Helen is my manager."), on("2024-06-01", "Omar is my boss now."))
    assert known() == ["manager Omar"]
    assert known(at="2024-03-01") == ["manager Helen"]
    call("POST /forget", ids=[second])
    assert known() == ["manager Helen"]
    assert "Omar" not in str(cypher("MATCH (f:Fact {mind: $mind}) RETURN properties(f)"))
    call("POST /lines/edit", id=first, text="Lucy is my manager.")
    assert known(history=True) == ["manager Lucy"]


def test_a_line_edited_while_it_is_read_keeps_no_claim_of_its_old_text(
    brain, call, mind, tell, known, monkeypatch
):
    [line] = tell("Helen is my manager.")
    mentions = brain.slow_reading._mentions

    def interrupted(lines, *rest):
        read = list(mentions(lines, *rest))
        call("POST /lines/edit", id=line, text="Soup for lunch.") if lines else None
        return read

    monkeypatch.setattr(brain.slow_reading, "_mentions", interrupted)
    assert known() == []


def test_a_change_is_completed_from_what_is_known(tell, known):
    tell(on("2024-01-01", "Started on ramipril 5mg."), on("2024-04-01", "The doctor has put me up to 10mg."))
    assert known() == ["medication ramipril 10mg"]


def test_a_fact_in_doubt_is_not_known_until_it_is_told_again(tell, known, leads, monkeypatch):
    monkeypatch.setattr(linking, "ENDED", 1)  # The judge is nearly sure enough to end the Fact outright.
    tell(on("2024-01-01", "Helen is my manager."), on("2024-01-02", "My rent is £880."))
    assert known() == ["rent £880", "manager Helen"]
    assert "manager is Helen" in leads("who is my boss")
    tell(on("2024-06-01", "Helen is leaving."), on("2024-07-01", "Moved to Leeds today."))
    assert known() == ["city Leeds", "rent £880?", "manager Helen?"]
    assert leads("who is my boss") == leads("how much is the rent") == ""
    assert known(at="2024-03-01") == ["rent £880", "manager Helen"]
    tell(on("2024-08-01", "Helen is my manager after all."))
    assert known()[-1] == "manager Helen"


def test_a_code_leads_a_block_only_when_it_is_asked_for(tell, known, leads):
    tell("The gate code is 5190.")
    assert known() == ["gate code 5190"]
    assert "5190" in leads("what's the code for the gate")
    assert leads("review this code") == leads("paint the gate") == leads("What do you know about me?") == ""


def test_a_chat_tells_facts_of_its_speakers_and_a_reply_can_be_the_value(brain, mind, call, tell, known):
    asked, *_ = tell(
        on("2024-01-01", "what's the door code?"),
        on("2024-01-01", "5190", "12:01", speaker="Omar"),
        on("2024-01-01", "I live in Oslo.", "12:02", speaker="Omar"),
        on("2024-01-02", "Omar's manager is Helen."),
    )
    assert known() == ["door code 5190"]
    with brain.engine.read(mind) as view:
        about = [fact.sentence() for name in ("omar", "Helen") for fact in view.profile.concerning([name])]
    assert about == ["Omar lives in Oslo", "Omar's manager is Helen", "Omar's manager is Helen"]
    call("POST /profile/retract", slot="role", label="boss", owner="omar")
    call("POST /forget", ids=[asked])
    assert known(everyone=True) == ["Omar city Oslo"]


class Scripted:
    def __init__(self, reply):
        self.reply, self.shown = reply, ""

    def complete(self, messages):
        self.shown += messages[-1]["content"]
        if isinstance(self.reply, Exception):
            raise self.reply
        return self.reply


def test_a_language_model_reads_when_there_is_one_and_only_grounded_rows_count(
    brain, tell, known, monkeypatch
):
    llm = Scripted(
        "1 | me | role | boss | Helen | holds\n1 | me | car | | Volvo | holds\n9 | me | car | | x | holds"
    )
    monkeypatch.setattr(brain.slow_reading, "_llm", llm)
    tell("Helen is my manager, and Dr Osei is my dentist.", "Soup for lunch.")
    assert known() == ["manager Helen"]
    assert "Helen" in llm.shown and "Soup" not in llm.shown


def test_the_small_model_reads_when_the_language_model_fails(brain, tell, known, monkeypatch):
    monkeypatch.setattr(brain.slow_reading, "_llm", Scripted(Unavailable("It is down.")))
    monkeypatch.setattr(brain.slow_reading, "_llm_rests_until", 0.0)
    tell("Helen is my manager.")
    assert known() == ["manager Helen"]


def test_a_stop_does_not_wait_for_the_other_minds_to_be_read(open_brain, mind, tell, monkeypatch):
    names = [f"{mind}-{number}" for number in range(3)]
    for name in names:
        tell("Helen is my manager.", mind=name)
    with open_brain() as other:
        asked = []

        def complete(messages):
            asked.append(messages)
            other.engine.closing.set()
            return "1 | me | role | boss | Helen | holds"

        monkeypatch.setattr(other.slow_reading, "_llm", SimpleNamespace(complete=complete))
        for name in names:
            other.engine.minds.get(name)
        other.slow_reading.read_waiting()
        assert len(asked) == 1
