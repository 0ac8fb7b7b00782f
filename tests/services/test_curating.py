import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from edward.requests.facts import Curate

STATEMENT = "The boiler is serviced by Quillon every autumn."


@pytest.fixture
def post(http, mind):
    return lambda path, **fields: http.post(path, json={"mind": mind, **fields})


@pytest.fixture
def statuses(http, mind):
    return lambda: {
        f["value"]: f["status"] for f in http.get("/facts", params={"mind": mind}).json()["facts"]
    }


@pytest.fixture
def accept(post):
    def accept(text, sources):
        [fact] = post("/facts/propose", text=text, sources=sources).json()["proposed"]
        post("/facts/review", accept=[fact["id"]]).raise_for_status()

    return accept


def test_a_proposal_is_used_only_once_accepted_and_when_relevant(post, tell, http, mind):
    sources = tell("The heating man came again, as he does each October")
    [fact] = post("/facts/propose", text=STATEMENT, sources=sources).json()["proposed"]
    assert "Quillon" not in post("/recall", query="who services the boiler?").json()["block"]
    assert http.get("/profile", params={"mind": mind}).json()["facts"] == []
    post("/facts/review", accept=[fact["id"]]).raise_for_status()
    assert "Quillon" in post("/recall", query="who services the boiler?").json()["block"]
    assert "Quillon" not in post("/recall", query="guitar chords").json()["block"]


def test_a_rejected_fact_is_not_proposed_again(post, tell, statuses):
    sources = tell("The heating man came")
    [fact] = post("/facts/propose", text=STATEMENT, sources=sources).json()["proposed"]
    post("/facts/review", reject=[fact["id"]]).raise_for_status()
    assert post("/facts/propose", text=STATEMENT.lower(), sources=sources).json()["known"] == 1
    assert statuses() == {}


def test_a_proposal_needs_lines_that_exist(post, tell):
    tell("The heating man came")
    assert post("/facts/propose", text=STATEMENT, sources=["nothing"]).status_code == 404
    assert post("/facts/propose", text=STATEMENT, sources=[]).status_code == 400


def test_forgetting_the_last_source_withdraws_a_fact(post, tell, accept, statuses, cypher):
    first, second = tell("The heating man came", "He comes each October")
    accept(STATEMENT, [first, second])
    post("/forget", ids=[first]).raise_for_status()
    assert statuses() == {STATEMENT: "accepted"}
    post("/forget", ids=[second]).raise_for_status()
    assert statuses() == {}
    assert cypher("MATCH (fact:Fact {mind: $mind}) RETURN fact") == []


def test_a_revised_source_keeps_its_fact(tell, accept, cypher):
    accept(STATEMENT, tell("The heating man came", id="note"))
    tell("The heating man came at ten", id="note", revise=True)
    justified = "MATCH (:Fact {mind: $mind})-[:JUSTIFIED_BY]->(line) RETURN line.text AS text"
    assert cypher(justified) == [{"text": "The heating man came at ten"}]


def test_edits_to_the_markdown_come_back_as_proposals(edward, post, tell, accept, statuses, tmp_path):
    odd = "1. <b>C*</b> costs [5] \\ --> each"
    sources = tell("A line\n- with a list", id="an id --> with_marks")
    for text in STATEMENT, "Bins go out on Friday", odd:
        accept(text, sources)
    edward("facts", "export", tmp_path)
    file = tmp_path / "facts.md"
    written = file.read_text("utf-8")
    assert "<b>" not in written
    assert post("/facts/import", files={"facts.md": written}).json()["proposed"] == []

    rows = [row for row in written.replace("autumn", "spring").splitlines() if "Bins" not in row]
    file.write_text("\r\n".join([*rows, "", "* The cat is", "  called Miso"]), "utf-8-sig")
    assert "not imported" in edward("facts", "export", tmp_path, check=False).stderr
    proposed = json.loads(edward("facts", "import", tmp_path, "--json").stdout)["proposed"]
    assert statuses()[STATEMENT] == "accepted"
    edward("facts", "review", *(f"--accept={fact['id']}" for fact in proposed))
    now = [odd, STATEMENT.replace("autumn", "spring"), "The cat is called Miso"]
    assert statuses() == dict.fromkeys(now, "accepted")
    edward("facts", "export", tmp_path)
    assert "Bins" not in file.read_text("utf-8")


def test_an_old_export_does_not_bring_back_what_was_forgotten(http, mind, post, tell, accept):
    accept(STATEMENT, sources := tell("The heating man came"))
    files = http.get("/facts/export", params={"mind": mind}).json()["files"]
    post("/forget", ids=sources).raise_for_status()
    reply = post("/facts/import", files=files).json()
    assert reply["proposed"] == [] and "forgotten" in reply["notes"][0]


def test_curating_keeps_the_statements_that_their_lines_bear_out(open_brain, mind, tell):
    written = "- The user's sister is Maya. [1, 2]\nThe user owns a yacht. [1]\nMaya plays cello. [7]"

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            piece = json.dumps({"choices": [{"delta": {"content": written}}]})
            self.wfile.write(f"data: {piece}\n\ndata: [DONE]\n\n".encode())

    sister, *_ = tell("My sister Maya rang", "It rained all day", "ok")
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with open_brain(LLM_URL=f"http://127.0.0.1:{server.server_port}", LLM_MODEL="small") as brain:
            reply = brain.handle(Curate(mind=mind))
    assert (reply["read"], reply["before"]) == (2, None)
    assert [(fact["value"], fact["sources"], fact["status"]) for fact in reply["proposed"]] == [
        ("The user's sister is Maya.", [sister], "proposed")
    ]


def test_curating_without_a_model_names_the_setting(post):
    assert "EDWARD_LLM_URL" in post("/curate").json()["error"]


def test_a_restored_mind_has_the_same_facts(edward, http, mind, post, tell, accept, tmp_path):
    accept(STATEMENT, tell("I live in Leeds"))
    post("/profile/set", slot="age", value=30).raise_for_status()
    edward("export", tmp_path / "mind.edward")
    edward("restore", tmp_path / "mind.edward", "--mind", f"{mind}-copy")
    kept, restored = (
        http.get("/profile", params={"mind": name}).json()["facts"] for name in (mind, f"{mind}-copy")
    )
    assert [fact["value"] for fact in kept] == ["30", "Leeds", STATEMENT]
    assert restored == kept
