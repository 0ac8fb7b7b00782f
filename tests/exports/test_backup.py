import json
import zipfile

import pytest

from edward.errors import Unavailable
from edward.requests.admin import DeleteMind
from edward.runtime.backups import BackupFolder


@pytest.fixture
def minds(brain, mind, tell, monkeypatch):
    """Two minds, which stand for the whole store: the tests' store holds many others."""
    names = [mind, f"{mind}/é"]
    for name in names:
        tell(f"I keep bees in {name}", mind=name)
    every = brain.engine.catalogue.revisions
    monkeypatch.setattr(
        brain.engine.catalogue, "revisions", lambda: [one for one in every() if one[0] in names]
    )
    return names


def test_a_backup_restores_every_mind_or_none(brain, minds, edward, tmp_path):
    assert json.loads(edward("backup", tmp_path / "saved", "--json").stdout)["minds"] == 2
    brain.handle(DeleteMind(mind=minds[0]))
    assert "not empty" in edward("restore", tmp_path / "saved", check=False).stderr
    assert not brain.engine.minds.get(minds[0]).exists
    brain.handle(DeleteMind(mind=minds[1]))
    edward("restore", tmp_path / "saved")
    edward("restore", tmp_path / "saved", "--only", minds[1], "--mind", f"{minds[0]}-copy")
    texts = [brain.engine.minds.get(name).timeline.lines[0].text for name in (*minds, f"{minds[0]}-copy")]
    assert texts == [f"I keep bees in {name}" for name in (*minds, minds[1])]


@pytest.fixture
def folder(brain, minds, tmp_path, monkeypatch):
    """Where the brain makes its own backups. A second folder, `disk`, gets copies."""
    folders = [BackupFolder(tmp_path / name, "edward-daily-") for name in ("backups", "disk")]
    monkeypatch.setattr(brain.backups, "folders", folders)
    monkeypatch.setattr(brain.backups, "_looked_at", float("-inf"))
    monkeypatch.setattr(brain.backups, "_asked", False)
    yield folders[0]
    brain.engine.failures.clear()


@pytest.fixture
def restored(edward, mind, folder):
    """Restores the test's mind from the oldest backup under another name, and gives that name."""

    def restored(path=None):
        edward("restore", path or folder.backups()[0], "--only", mind, "--mind", f"{mind}-back")
        return f"{mind}-back"

    return restored


def texts(call, name):
    return sorted(line["text"] for line in call("GET /lines", mind=name)["lines"])


def unpacked(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    archives = [zipfile.ZipFile(path) for path in files if path.suffix == ".zip"]
    members = [archive.read(name) for archive in archives for name in archive.namelist()]
    return b"".join([*members, *(path.read_bytes() for path in files)]).lower()


def test_a_backup_is_made_daily_but_only_if_something_changed(brain, folder, clock, tell, call):
    counts = []
    for days, changed in ((0, False), (0.6, True), (0.6, False), (3, False), (0.1, True)):
        clock.advance(days=days)
        if changed:
            tell("Something new")
        brain.backups.save_when_due()
        counts.append(len(folder.backups()))
    assert counts == [1, 1, 2, 2, 3]
    assert call("GET /status")["backup_age"] == call("GET /upkeep", mind=None)["backup_age"] == 0


def test_an_import_is_followed_by_a_backup(brain, folder, edward, tmp_path):
    brain.backups.save_when_due()
    (tmp_path / "lines.jsonl").write_text('{"text": "Imported today"}')
    edward("import", tmp_path / "lines.jsonl")
    brain.backups.save_when_due()
    assert len(folder.backups()) == 2


def test_a_note_that_was_moved_after_a_backup_is_not_lost_by_restoring_it(
    brain, folder, edward, call, restored, tmp_path
):
    (vault := tmp_path / "old").mkdir()
    (vault / "tea.md").write_text("Tea at four")
    edward("import", vault)
    brain.backups.save()
    edward("import", vault.rename(tmp_path / "new"))
    assert texts(call, restored()).count("Tea at four") == 1


def test_a_set_number_is_kept_and_one_busy_day_does_not_push_out_the_others(
    brain, folder, clock, tell, tmp_path
):
    clock.advance(86_400 - clock() % 86_400)
    (users := tmp_path / "disk" / "edward-20200101-000000.zip").parent.mkdir()
    users.touch()
    made = []
    for days in (0, 1, 1, 0.1, 0.1):
        clock.advance(days=days)
        tell("Something new")
        brain.backups.save(keep=3)
        made.append(folder.backups()[-1])
    assert folder.backups() == [made[0], made[1], made[4]]
    assert {path.name for path in users.parent.iterdir()} == {
        path.name for path in (users, *folder.backups())
    }


def test_all_that_is_authored_comes_back_and_the_graph_is_learned_again(
    brain, folder, mind, tell, call, graph, restored
):
    tell({"text": "The plague is in the city", "at": "1665-06-07"}, {"text": "Undated", "at": "unknown"})
    tell("I live in Porto", speaker="Zoë", project="shop", metadata={"tags": ["home"]}, vad={"valence": 0.9})
    call("POST /profile/set", slot="diet", value="vegan")
    graph()
    call("POST /concepts/edit", concept="plague", rename="pestilence")
    brain.backups.save()
    assert b"vectors" not in unpacked(folder.path)
    back = restored()
    for route, part in (("GET /lines", "lines"), ("GET /profile", "facts")):
        assert call(route, mind=back)[part] == call(route)[part] != []
    assert graph(back) == graph()
    assert "pestilence" in graph(back)["concepts"]
    assert call("GET /invariants", mind=back)["broken"] == []
    assert "plague" in call("POST /recall", mind=back, query="the plague")["nodes"][0]["text"]


def test_restoring_never_brings_back_what_was_forgotten_since(
    brain, folder, mind, tell, call, graph, restored, cypher, tmp_path, monkeypatch
):
    secret, edited = tell("The zanzibar code", "My old address is Quill Lane")
    graph()
    call("POST /concepts/edit", concept="zanzibar", importance=0.9)
    call("POST /facts/propose", text="Knows the zanzibar code", sources=[secret])
    brain.backups.save()
    call("POST /forget", ids=[secret])
    call("POST /lines/edit", id=edited, text="My address is private")
    # The home is lost too: only the other disk is left.
    monkeypatch.setattr(brain.backups, "folders", [])
    back = restored(tmp_path / "disk")
    assert texts(call, back) == [f"I keep bees in {mind}", "My address is private"]
    stored = str(cypher("MATCH (n {mind: $mind}) RETURN n {.*}", back)).lower()
    assert "zanzibar" not in stored
    assert "quill" not in stored
    assert (
        call("POST /capture", mind=back, events=[{"id": secret, "text": "The zanzibar code"}])["stored"] == 0
    )


def test_a_deleted_mind_stays_deleted_unless_it_is_asked_for_and_later_forgets_still_hold(
    brain, folder, minds, tell, call, edward
):
    ids = tell("Forgotten after the first restore")
    brain.backups.save()
    [backup] = folder.backups()
    for name in minds:
        call("POST /minds/delete", mind=name)
    assert "was deleted after" in edward("restore", backup, check=False).stderr
    edward("restore", backup, "--only", minds[0])
    call("POST /forget", ids=ids)
    brain.backups.save()
    edward("restore", backup, "--only", minds[0], "--mind", f"{minds[0]}-back")
    assert texts(call, f"{minds[0]}-back") == [f"I keep bees in {minds[0]}"]


def test_erasing_leaves_one_backup_and_no_forgotten_byte(brain, folder, tell, call, tmp_path):
    [line] = tell("The zanzibar code")
    brain.backups.save()
    tell("Something new")
    brain.backups.save()
    brain.backups.erase_older(text_was_deleted=False)
    assert len(folder.backups()) == 2
    call("POST /lines/edit", id=line, text="The quillfeather code")
    call("POST /forget", ids=[line])
    brain.backups.erase_older(text_was_deleted=False)
    assert len(folder.backups()) == 1
    assert [word for word in (b"zanzibar", b"quill", b"bees") if word in unpacked(tmp_path)] == [b"bees"]


def test_a_damaged_backup_is_replaced_though_nothing_has_changed(brain, folder, restored, call):
    brain.backups.save()
    [first] = folder.backups()
    first.write_bytes(first.read_bytes()[:-200])
    brain.backups.save()
    assert len(texts(call, restored(folder.backups()[1]))) == 1


def test_the_doctor_reports_the_last_backup_and_work_that_fails(brain, folder, edward, tmp_path, monkeypatch):
    def refuse():
        raise Unavailable("Neo4j is out of memory.")

    (tmp_path / "disk").touch()
    monkeypatch.setattr(brain.engine.catalogue, "discarded", lambda: ["some"])
    monkeypatch.setattr(brain.engine.catalogue, "rebuilding", lambda: ["diary"])
    monkeypatch.setattr(brain.minds, "purge", lambda _: refuse())
    for work in (brain.backups.save, brain.minds.purge_discarded):
        with pytest.raises(Unavailable):
            work()
    said = edward("doctor", check=False).stdout
    assert f"seconds old: {folder.backups()[0]}" in said.replace("second old", "seconds old")
    assert f"The last backup failed: Edward cannot write its backups in {tmp_path / 'disk'}" in said
    assert "The last purge failed: Neo4j is out of memory." in said
    assert "under way for diary" in said
