import shutil

import pytest
import watchfiles

from edward.requests.transfer import Follow, ListFollowed
from edward.services import follow
from edward.services.follow import FollowService


@pytest.fixture
def vault(tmp_path, call):
    (folder := tmp_path.resolve() / "vault").mkdir()
    (folder / "tea.md").write_text("Tea at four")
    yield folder
    for followed in call("GET /follow")["folders"]:
        call("POST /follow/stop", folder=followed["folder"])


@pytest.fixture
def holds(brain, mind, wait_until):
    def holds(*texts):
        def stored():
            with brain.engine.read(mind) as view:
                return sorted(line.text for line in view.lines())

        wait_until(lambda: stored() == sorted(texts), 60)

    return holds


@pytest.fixture
def followed(call):
    return lambda: call("GET /follow")["folders"][0]


def test_notes_are_kept_in_step_as_they_are_written_edited_and_moved(vault, call, holds):
    call("POST /follow", folder=str(vault))
    holds("Tea at four")
    (vault / "new").mkdir()
    (vault / "new/diary.txt").write_text("2024-03-14\nWent to the")
    (vault / "tea.md").write_text("Tea at five")
    holds("Tea at five", "Went to the")
    (vault / "tea.md").rename(vault / "new/Teatime.md")
    (vault / "new/diary.txt").write_text("2024-03-14\nWent to the lake, and swam.")
    holds("Tea at five", "Went to the lake, and swam.")


def test_a_deleted_note_is_offered_and_stays_until_asked(vault, edward, holds, followed, wait_until):
    edward("follow", vault)
    holds("Tea at four")
    (vault / "tea.md").unlink()
    wait_until(lambda: followed()["missing"])
    assert "Tea at four" in edward("follow").stdout
    holds("Tea at four")
    edward("follow", "--forget-missing", "--yes")
    holds()
    (vault / "tea.md").write_text("Coffee now")
    holds("Coffee now")


def test_a_folder_that_is_away_is_waited_for(vault, call, holds, followed, wait_until):
    call("POST /follow", folder=str(vault))
    holds("Tea at four")
    away = shutil.move(vault, vault.with_name("away"))
    wait_until(lambda: followed()["state"] == "waiting")
    assert followed()["missing"] == []
    (away / "nails.md").write_text("Buy nails")
    shutil.move(away, vault)
    holds("Buy nails", "Tea at four")


def test_a_folder_that_reports_no_changes_is_still_kept_in_step(vault, call, holds, monkeypatch):
    monkeypatch.setattr(follow, "RESCAN_SECONDS", 0)
    monkeypatch.setattr(
        watchfiles, "watch", lambda *_, stop_event, **__: iter(lambda: stop_event.wait(0.05), True)
    )
    call("POST /follow", folder=str(vault))
    holds("Tea at four")
    (vault / "nails.md").write_text("Buy nails")
    holds("Buy nails", "Tea at four")


def test_a_copy_of_a_note_that_was_imported_before_leaves_the_note_its_line(
    vault, edward, holds, followed, wait_until
):
    edward("import", vault)
    edward("follow", vault)
    wait_until(lambda: followed()["state"] == "in step")
    (vault / "copies").mkdir()
    shutil.copy(vault / "tea.md", vault / "copies")
    holds("Tea at four", "Tea at four")


def test_a_renamed_mind_goes_on_following(vault, call, mind, holds):
    call("POST /follow", folder=str(vault), mind=f"{mind}-old")
    call("POST /minds/rename", mind=f"{mind}-old", to=mind)
    (vault / "nails.md").write_text("Buy nails")
    holds("Buy nails", "Tea at four")
    assert call("GET /follow", mind=f"{mind}-old")["folders"] == []


def test_following_carries_on_after_a_restart(vault, brain, mind, holds, wait_until, tmp_path):
    def started():
        service = FollowService(brain.engine, brain.imports)
        service.resume(tmp_path / "home/follow.json")
        return service

    (before := started()).follow(Follow(mind=mind, folder=str(vault)))
    holds("Tea at four")
    before.close()
    (vault / "tea.md").unlink()
    (vault / "nails.md").write_text("Buy nails")
    after = started()
    try:
        holds("Buy nails", "Tea at four")
        wait_until(lambda: after.list_followed(ListFollowed(mind=mind))["folders"][0]["missing_total"] == 1)
    finally:
        after.close()


def test_only_the_owner_on_this_machine_may_name_a_folder(vault, http, mind, call):
    token = http.post(
        "/tokens", json={"name": mind, "actions": ["read", "write", "admin"], "minds": None}
    ).json()["token"]
    for headers in ({"Authorization": f"Bearer {token}"}, {"X-Forwarded-For": "192.0.2.7"}):
        assert (
            http.post("/follow", json={"mind": mind, "folder": str(vault)}, headers=headers).status_code
            == 403
        )
    for folder in ("vault", str(vault / "tea.md"), str(vault / "nowhere")):
        assert http.post("/follow", json={"mind": mind, "folder": folder}).status_code == 400
    assert call("GET /follow")["folders"] == []
