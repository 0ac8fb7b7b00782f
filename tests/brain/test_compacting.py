"""When Edward compacts by itself. tests/server/test_daemon.py has the compaction."""

from dataclasses import replace

import pytest

from edward.brain.compacting import COMPACTED


@pytest.fixture
def attempts(brain, tmp_path, monkeypatch):
    attempts = []
    monkeypatch.setattr(brain, "addresses", replace(brain.addresses, own_store=tmp_path))
    monkeypatch.setattr(brain, "servers", object())
    monkeypatch.setattr(brain, "_compaction_tried", float("-inf"))
    monkeypatch.setattr(brain, "_compact", lambda yielding: attempts.append(yielding))
    return attempts


def test_it_waits_for_a_forget_and_then_for_quiet(brain, mind, tell, attempts):
    tell("Soon forgotten")
    brain.compact_when_idle(idle=0)
    brain.erase(mind, lambda held: held.timeline.lines.values())
    brain.compact_when_idle()
    assert attempts == []
    brain.compact_when_idle(idle=0)
    assert attempts == [True]


def test_it_runs_at_most_daily(brain, clock, attempts, tmp_path):
    (tmp_path / COMPACTED).write_text(str(clock()))
    brain.on_erase()
    clock.advance(days=0.9)
    brain.compact_when_idle(idle=0)
    assert attempts == []
    clock.advance(days=0.2)
    brain.compact_when_idle(idle=0)
    assert attempts == [True]
