import json
import socket
import subprocess
import time

import pytest
from click.testing import CliRunner

from edward.agents import queue
from edward.cli import root
from edward.home import Home
from edward.server.queued_turns import take_queue

KEY = "ghp_" + "a1B2" * 9
PROMPT = "UserPromptSubmit"


@pytest.fixture
def home(client_env):
    return Home.from_env(client_env["EDWARD_HOME"])


@pytest.fixture
def hook(client_env, tmp_path, monkeypatch):
    """Runs `edward hook` on an event, and gives the context that it adds."""

    def hook(event, session="one", cwd=tmp_path, env=None, **fields):
        # A busy machine must not make a daemon that is there look slow.
        monkeypatch.setattr("edward.agents.hook.REPLY_SECONDS", 0.2 if env else 60)
        given = json.dumps({"hook_event_name": event, "session_id": session, "cwd": str(cwd), **fields})
        done = CliRunner().invoke(root, ["hook"], given, client_env | (env or {}), catch_exceptions=False)
        assert done.exit_code == 0
        if not done.stdout:
            return ""
        output = json.loads(done.stdout)["hookSpecificOutput"]
        assert output["hookEventName"] == event
        return output["additionalContext"]

    return hook


@pytest.fixture(params=["down", "silent"])
def absent_daemon(request):
    """The environment of a client whose daemon refuses connections, or takes them and says nothing."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if request.param == "silent":
            port.listen()
        yield {"EDWARD_URL": f"http://127.0.0.1:{port.getsockname()[1]}"}


def until(holds):
    for _ in range(600):
        if holds():
            return
        time.sleep(0.05)
    pytest.fail("it never came about")


def test_text_survives_a_process_with_no_locale(edward, texts):
    given = {"hook_event_name": PROMPT, "session_id": "one", "cwd": "/", "prompt": "Füge 購物車 hinzu 🙂"}
    edward("hook", input=json.dumps(given, ensure_ascii=False), env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    until(lambda: texts() == [given["prompt"]])


def test_turns_are_kept_under_their_repository_and_an_import_adds_none(hook, edward, repository, call):
    shop, prompt, reply = repository("shop"), f"/review Push with {KEY}", "Pushed."
    hook(PROMPT, cwd=shop, prompt=prompt)
    assert hook("Stop", cwd=shop, last_assistant_message=reply) == ""
    lines = call("GET /lines", oldest_first=True)["lines"]
    assert [(line["speaker"], line["text"], line["project"]) for line in lines] == [
        ("user", "Push with [secret]", str(shop)),
        ("assistant", reply, str(shop)),
    ]
    records = (
        {"type": role, "sessionId": "one", "cwd": str(shop), "uuid": role, "parentUuid": None}
        | {"timestamp": "2025-01-01T10:00:00Z", "message": {"role": role, "content": text}}
        for role, text in [("user", prompt), ("assistant", reply)]
    )
    (transcript := shop / "one.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    report = json.loads(edward("import", transcript, "--json").stdout)
    assert (report["stored"], report["duplicates"]) == (0, 2)


def test_the_names_of_changed_files_are_kept_and_no_tool_output(hook, edward, repository, call, mind):
    def edit(id_, file):
        given = {"file_path": f"{shop}/{file}", "new_string": "quokka"}
        return "assistant", [{"type": "tool_use", "id": id_, "name": "Edit", "input": given}]

    def result(id_, failed):
        return "user", [{"type": "tool_result", "tool_use_id": id_, "content": "quokka", "is_error": failed}]

    shop = repository("shop")
    said = [("user", "Start"), edit("a", "old.ts"), ("user", "Make the retries gentler")]
    said += [edit("b", "src/queue.ts"), result("b", False), edit("c", "refused.ts"), result("c", True)]
    records = (
        {"type": role, "sessionId": "one", "cwd": str(shop), "parentUuid": None}
        | {"timestamp": "2025-01-01T10:00:00Z", "message": {"role": role, "content": content}}
        for role, content in [*said, ("assistant", "They back off now.")]
    )
    (transcript := shop / "one.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    hook("Stop", cwd=shop, last_assistant_message="They back off now.", transcript_path=str(transcript))
    edward("import", transcript, "--mind", f"{mind}-imported")
    for name in (mind, f"{mind}-imported"):
        found = call("POST /recall", query="queue.ts", mind=name)
        assert found["nodes"][0]["metadata"] == {"files": ["src/queue.ts"]} and "quokka" not in str(found)


def test_the_project_stays_when_the_agent_changes_folder(hook, repository, call, monkeypatch):
    shop, submodule = repository("shop"), repository("shop/vendor")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(shop))
    hook(PROMPT, cwd=submodule, prompt="Update the vendored code")
    assert call("GET /projects")["projects"] == [{"name": str(shop), "lines": 1}]


def test_a_repository_sees_its_own_notes_and_those_for_all(hook, repository, call, tell, mind, tmp_path):
    shop, other, worktree = repository("shop"), repository("other"), tmp_path / "worktree"
    git = ["git", "-C", shop, "-c", "user.name=a", "-c", "user.email=a@example.org"]
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Begin"], check=True)
    subprocess.run([*git, "worktree", "add", "-q", worktree], check=True)
    call("POST /notes", text="Use pnpm here", project=str(shop))
    call("POST /notes", text="I like short commit messages", kind="preference")
    tell("I hate writing commit messages, and pnpm too", mind=f"{mind}-diary")
    prompt = "Install it with pnpm, and write short commit messages"
    elsewhere = hook(PROMPT, "one", other, prompt=prompt)
    assert "I like short commit" in elsewhere and "Use pnpm" not in elsewhere and "hate" not in elsewhere
    assert "Use pnpm here" in hook("SessionStart", "two", worktree, source="startup")


def test_a_turn_is_captured_later_when_the_daemon_is_away(hook, absent_daemon, home, texts):
    assert hook(PROMPT, prompt=f"Deploy with {KEY}", env=absent_daemon) == ""
    until(lambda: queue.backlog(home) == (1, 0))
    [file] = (path for path in home.path.rglob("*") if path.is_file())
    assert KEY not in file.read_text() and file.stat().st_mode & 0o077 == 0
    hook("SessionStart", source="startup")
    until(lambda: not any(queue.backlog(home)))
    assert texts() == ["Deploy with [secret]"]


def test_a_session_that_opened_while_the_daemon_was_away_gets_its_notes_once(hook, absent_daemon, call):
    call("POST /notes", text="Prices are in cents")
    assert hook("SessionStart", source="startup", env=absent_daemon) == ""
    assert "Prices are in cents" in hook(PROMPT, prompt="Translate the footer")
    assert hook(PROMPT, prompt="Now the header") == ""


def test_delivery_drops_forgotten_turns_and_keeps_refused_ones(home, mind, brain, tell, call, texts):
    call("POST /forget", ids=tell({"id": "gone", "text": "The code is 1188"}))
    for name, id_, text in [
        (mind, "gone", "The code is 1188"),
        ("\n", "odd", "Refused"),
        (mind, "new", "Kept"),
    ]:
        queue.enqueue(home, {"mind": name, "event": {"id": id_, "text": text}})
    take_queue(brain, home)
    assert queue.backlog(home) == queue.Backlog(queued=0, failing=1) and texts() == ["Kept"]
    assert not any("1188" in path.read_text() for path in home.path.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("words", "given"),
    [
        ([], "not json"),
        ([], "[]"),
        (["--mind"], "{}"),
        ([], '{"hook_event_name": "Stop", "session_id": 7, "last_assistant_message": null}'),
    ],
)
def test_bad_input_never_blocks_a_prompt(edward, words, given):
    done = edward("hook", *words, input=given)
    assert done.stdout == "" and done.stderr.startswith("Error: ")


def test_a_subagents_turn_is_left_out(hook, texts):
    hook(PROMPT, prompt="Search the code for carts", agent_id="explorer")
    assert texts() == []
