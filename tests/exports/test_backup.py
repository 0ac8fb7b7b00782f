import json
import zipfile

import pytest

from edward.requests.admin import DeleteMind, ShowStatus


@pytest.fixture
def minds(brain, mind, tell, monkeypatch):
    """Two minds, which stand for the whole store: the tests' store holds many others."""
    names = [mind, f"{mind}/é"]
    for name in names:
        tell(f"I keep bees in {name}", mind=name)
    monkeypatch.setattr(brain.backups, "_mind_names", lambda: names)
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


def test_daily_backups_keep_a_set_number(brain, minds, clock, monkeypatch, tmp_path):
    settings = brain.settings.model_copy(update={"BACKUP_DIR": tmp_path, "BACKUP_KEEP": 2})
    monkeypatch.setattr(brain.engine, "settings", settings)
    (own := tmp_path / "edward-20200101-000000.zip").touch()
    made = set()
    for _ in range(6):
        brain.backups.back_up_daily()
        made |= set(tmp_path.glob("edward-daily-*"))
        clock.advance(days=0.6)
    assert len(made) == 3
    assert set(tmp_path.iterdir()) == {own, *sorted(made)[1:]}
    assert len(zipfile.ZipFile(max(made)).namelist()) == 2
    assert brain.handle(ShowStatus())["backup_age"] <= 1.2 * 86_400 + 1
    for name in minds:
        brain.handle(DeleteMind(mind=name))
