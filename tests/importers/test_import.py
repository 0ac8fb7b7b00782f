import json
import signal
import subprocess
import sys
import time

import pytest

CHAT = "13/01/24, 10:00 - Ana: ok\n13/01/24, 10:05 - Ben: The van is blue\n14/01/24, 10:00 - Ana: ok\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def run(edward):
    return lambda *words, **how: json.loads(edward(*words, "--json", **how).stdout)


@pytest.fixture
def texts(brain, mind):
    return lambda: sorted(line.text for line in brain.engine.minds.get(mind).timeline.lines.values())


def many(count):
    return "".join(json.dumps({"id": str(number), "text": "ok"}) + "\n" for number in range(count))


def test_importing_again_adds_the_tail_and_undo_removes_only_that(run, write, texts):
    first = run("import", write("chat.txt", CHAT))
    longer = write("longer.txt", CHAT + "15/01/24, 09:00 - Ben: It sold\n")
    second = run("import", longer)
    assert (first["stored"], second["stored"], second["duplicates"]) == (3, 1, 3)
    assert [one["lines"] for one in run("imports")["imports"]] == [3, 1]
    assert run("imports", "undo", second["import_id"], "--yes")["removed"] == 1
    assert texts() == ["The van is blue", "ok", "ok"]
    assert run("import", longer)["stored"] == 1


def test_a_moved_vault_keeps_its_lines_and_what_was_forgotten_stays_so(run, write, call, texts):
    vault = write("old/tea.md", "Tea at four").parent
    write("old/pin.md", "The safe opens with 4417")
    run("import", vault)
    call("POST /forget", query="safe", confirm=True)
    vault = vault.rename(vault.with_name("new"))
    assert run("import", vault)["forgotten"] == 1
    assert texts() == ["Tea at four"]
    write("new/tea.md", "Tea at five")
    run("import", vault)
    assert texts() == ["Tea at five"]


def test_a_renamed_contact_repeats_no_message_and_another_chat_loses_none(run, write, call):
    def said():
        return [(line["speaker"], line["text"]) for line in call("GET /lines", oldest_first=True)["lines"]]

    run("import", write("chat.txt", CHAT))
    run("import", write("chat.txt", CHAT.replace("Ana", "Ana Reis") + "15/01/24, 09:00 - Ben: It sold\n"))
    assert said() == [("Ana Reis", "ok"), ("Ben", "The van is blue"), ("Ana Reis", "ok"), ("Ben", "It sold")]
    run("import", write("other.txt", "13/01/24, 10:00 - Cleo: ok\n13/01/24, 11:00 - Dov: Lunch?\n"))
    assert [speaker for speaker, text in said() if text == "ok"] == ["Ana Reis", "Cleo", "Ana Reis"]


def test_undoing_an_early_export_leaves_the_later_one_whole(run, write, texts):
    early = run("import", write("chat.txt", CHAT))
    later = run("import", write("chat.txt", CHAT + "15/01/24, 09:00 - Ben: It sold\n"))
    undone = run("imports", "undo", early["import_id"])
    assert (undone["removed"], undone["kept"], len(texts())) == (0, 3, 4)
    assert run("imports", "undo", later["import_id"], "--yes")["removed"] == 4


def test_the_same_file_twice_is_one_import_to_undo(run, write, texts):
    first, again = (run("import", write("chat.txt", CHAT)) for _ in range(2))
    assert again["duplicates"] == 3
    assert [one["id"] for one in run("imports")["imports"]] == [first["import_id"]]
    run("imports", "undo", first["import_id"], "--yes")
    assert texts() == []


def test_undo_takes_back_the_wrong_name(run, write, call):
    chat = write(
        "chat.txt", "15/01/24, 09:00 - Ana: I live in Porto\n15/01/24, 09:01 - Ben: I am allergic to nuts"
    )
    wrong = run("import", chat, "--me", "Ben")
    assert run("imports", "undo", wrong["import_id"], "--yes")["no_longer_me"] == ["Ben"]
    run("import", chat, "--me", "Ana")
    assert [fact["value"] for fact in call("GET /profile")["facts"]] == ["Porto"]


def test_every_record_is_accounted_for(edward, write):
    chat = write("chat.txt", CHAT + "14/01/24, 10:01 - Ben left\n14/01/24, 10:02 - Ana: <Media omitted>\n")
    shown = edward("import", chat, "--dry-run", "--explain").stdout
    assert "Found 3 lines" in shown and "Left out: app notice (1), media without a caption (1)." in shown
    assert "line 4: app notice" in shown and "line 5: media without a caption" in shown


def test_a_markdown_export_is_the_same_lines_again(edward, run, tell, tmp_path, brain, mind):
    tell("Tea  at four\r\n\n> <b>sharp</b>", {"text": "Use pnpm", "project": "/shop", "at": "unknown"})
    edward("export", page := tmp_path / "all.md")
    assert (run("import", page)["duplicates"], run("import", page, "--mind", f"{mind}-2")["stored"]) == (2, 2)
    assert {line.project for line in brain.engine.minds.get(f"{mind}-2").timeline.lines.values()} == {
        None,
        "/shop",
    }


def test_an_edited_note_replaces_itself_and_its_namesake_stays(run, write, texts):
    run("import", write("a/note.md", "Tea at four").parent, write("b/note.md", "Buy nails").parent)
    assert run("import", write("a/note.md", "Tea at five").parent)["revised"] == 1
    assert texts() == ["Buy nails", "Tea at five"]


def test_who_the_user_is_is_asked_for_and_remembered(run, write, http, mind):
    def profile():
        return [fact["value"] for fact in http.get("/profile", params={"mind": mind}).json()["facts"]]

    chat = write("chat.txt", CHAT + "15/01/24, 09:00 - Ana: I live in Porto")
    assert "--me NAME" in run("import", chat)["notes"][0]
    run("import", chat, "--me", "ana")
    assert run("import", chat)["notes"] == []
    assert profile() == ["Porto"]
    assert run("imports", "me", "Ben") == {"me": ["Ben"]}
    assert profile() == []


def test_bad_records_are_named_and_the_exit_status_says_so(edward, write, texts):
    lines = [
        '{"id": "a", "text": "one"}',
        "{oops",
        '{"id": "a", "text": "other"}',
        '{"text": "x", "at": "0001-01-01"}',
    ]
    done = edward("import", write("events.jsonl", "\n".join(lines)), check=False)
    assert (done.returncode, texts()) == (3, ["one"])
    assert all(f"line {number}:" in done.stderr for number in (2, 3, 4))


def test_a_dry_run_and_a_refused_file_make_no_mind(brain, mind, edward, run, write):
    report = run("import", write("chat.txt", CHAT), "--dry-run")
    assert (report["found"], report["formats"], report["last"][:10]) == (3, {"whatsapp": 1}, "2024-01-14")
    assert edward("import", write("a.json", '{"a": 1}'), check=False).returncode == 1
    assert not brain.engine.minds.get(mind).exists


def test_ctrl_c_stops_cleanly_and_the_same_command_carries_on(brain, mind, client_env, run, write, texts):
    path = write("events.jsonl", many(1500))
    held = brain.engine.minds.get_or_create(mind)
    command = [sys.executable, "-m", "edward", "import", path, "--json"]
    # A shell starts a background job with Ctrl-C ignored, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, env=client_env, stdout=subprocess.PIPE) as process:
        while not held.head.seq and process.poll() is None:
            time.sleep(0.01)
        with held.locks.writing():
            process.send_signal(signal.SIGINT)
        stopped = json.loads(process.stdout.read())
    assert (process.returncode, stopped["state"], stopped["stored"]) == (130, "stopped", len(texts()))
    finished = run("import", path)
    assert (finished["import_id"], finished["stored"]) == (stopped["import_id"], 1500 - stopped["stored"])


def test_an_upload_reports_its_progress(http, mind, texts):
    reply = http.post("/imports/upload", params={"mind": mind, "name": "a.jsonl"}, content=many(300))
    reports = [json.loads(line) for line in reply.text.splitlines()]
    assert [(report["found"], report["state"]) for report in reports] == [
        (250, "running"),
        (300, "running"),
        (300, "done"),
    ]
    assert len(texts()) == reports[-1]["stored"] == 300


def test_hanging_up_cancels_an_upload(http, mind, texts):
    with http.stream(
        "POST", "/imports/upload", params={"mind": mind, "name": "a"}, content=many(20_000)
    ) as reply:
        next(reply.iter_lines())
    while (run := http.get("/imports", params={"mind": mind}).json()["imports"][0])["state"] == "running":
        time.sleep(0.05)
    assert run["state"] == "stopped"
    assert 0 < len(texts()) < 20_000


def test_a_token_that_may_only_write_can_import_but_not_replace_text(http, mind, texts):
    token = http.post("/tokens", json={"name": mind, "actions": ["write"], "minds": [mind]}).json()["token"]

    def upload(event):
        how = {"params": {"mind": mind, "name": "a"}, "headers": {"Authorization": f"Bearer {token}"}}
        return json.loads(http.post("/imports/upload", json=event, **how).text.splitlines()[-1])

    assert upload({"id": "a", "text": "one"})["stored"] == 1
    report = upload({"id": "a", "text": "two", "revise": True})
    assert (report["stored"], report["skipped"], len(report["problems"])) == (0, 1, 1)
    assert texts() == ["one"]


def test_an_unticked_task_in_a_daily_note_was_not_done(run, write, call):
    run("import", write("2024-03-14.md", "- [ ] Renew passport\n- [x] Paid the rent"))
    assert call("POST /ask", question="When did I renew my passport?")["status"] == "unknown"
