"""When Edward compacts by itself. tests/server/test_daemon.py has the compaction."""

from dataclasses import replace

import pytest

from edward.engine.engine import ERASED
from edward.requests.lines import Forget
from edward.services.compaction import COMPACTED


@pytest.fixture
def attempts(brain, tmp_path, monkeypatch):
    attempts = []
    monkeypatch.setattr(brain.engine, "addresses", replace(brain.engine.addresses, own_store=tmp_path))
    monkeypatch.setattr(brain.compaction, "_servers", object())
    monkeypatch.setattr(brain.compaction, "_tried_at", float("-inf"))
    monkeypatch.setattr(brain.compaction, "_compact", lambda *_: attempts.append(True))
    return attempts


def test_it_waits_for_a_forget_and_then_for_quiet(brain, mind, tell, attempts):
    ids = tell("Soon forgotten")
    brain.compaction.compact_when_idle(idle=0)
    brain.handle(Forget(mind=mind, ids=ids))
    brain.compaction.compact_when_idle()
    assert attempts == []
    brain.compaction.compact_when_idle(idle=0)
    assert attempts == [True]


def test_it_runs_at_most_daily(brain, clock, attempts, tmp_path):
    (tmp_path / COMPACTED).write_text(str(clock()))
    (tmp_path / ERASED).touch()
    clock.advance(days=0.9)
    brain.compaction.compact_when_idle(idle=0)
    assert attempts == []
    clock.advance(days=0.2)
    brain.compaction.compact_when_idle(idle=0)
    assert attempts == [True]
