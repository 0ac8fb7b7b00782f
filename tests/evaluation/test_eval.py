import json
import threading

import pytest

from edward.engine.jobs import Jobs
from edward.requests.admin import ListMinds

GARDEN = {
    "messages": [
        {"id": "1", "text": "I planted tomatoes by the fence", "at": "2024-05-01T10:00:00Z"},
        {"id": "2", "text": "My bicycle has a puncture", "at": "2024-05-03T10:00:00Z"},
    ],
    "questions": [
        {"question": "Where did I plant tomatoes?", "evidence": ["1"], "kind": "one", "answer": "the pond"},
        {"question": "tomatoes and bicycle", "evidence": ["1", "2"], "kind": "two"},
        {"question": "What is the capital of Peru?", "evidence": []},
    ],
}
MUSIC = {
    "messages": [{"id": "a", "text": "My cello teacher is called Ines"}],
    "questions": [
        {"question": "Who is my cello teacher?", "evidence": ["a"], "kind": "one", "answer": "Ines"}
    ],
}


@pytest.fixture
def read_minds(brain):
    """Reads the scratch minds' Facts, as a daemon's upkeep would, and lists the minds that had any."""
    done, names = threading.Event(), set()

    def read():
        for mind in brain.engine.minds.held():
            if mind.head.name.startswith("eval-") and mind.unclaimed:
                brain.slow_reading.read(mind.head.name)
                names.add(mind.head.name)

    (jobs := Jobs([read], 0.05, done)).start()
    yield names
    done.set()
    jobs.join()


def test_eval_scores_a_set_and_leaves_no_mind_behind(edward, brain, tmp_path, read_minds):
    def scratch():
        return {
            each["name"] for each in brain.handle(ListMinds())["minds"] if each["name"].startswith("eval-")
        }

    before, path = scratch(), tmp_path / "set.jsonl"
    path.write_text(f"{json.dumps(GARDEN)}\r\n\r\n{json.dumps(MUSIC)}", encoding="utf-8-sig")
    summary = json.loads(edward("eval", path, "--json").stdout)
    assert summary["recall"]["one"] == {"questions": 2, "@1": 1, "@5": 1, "@10": 1, "@20": 1}
    assert summary["recall"]["two"] == {"questions": 1, "@1": 0.5, "@5": 1, "@10": 1, "@20": 1}
    assert summary["ask"]["right"] == {"questions": 2, "share": 0.5}
    assert summary["ask"]["wrong"] == {"questions": 2, "share": 0.5}
    assert summary["ask"]["refused, where there is no answer"] == {"questions": 1, "share": 1}
    assert summary["ask"]["refused, where it is about another haystack"] == {"questions": 3, "share": 1}
    assert "0.750" in edward("eval", path, "--limit", 1, "--no-ask").stdout
    assert scratch() <= before
    assert read_minds


def test_eval_names_the_line_that_is_not_a_haystack(edward, tmp_path):
    path = tmp_path / "set.jsonl"
    path.write_text(f'{json.dumps(MUSIC)}\n{{"messages": []}}')
    assert "Line 2" in edward("eval", path, check=False).stderr
    assert "cannot be read" in edward("eval", tmp_path / "none.jsonl.xz", check=False).stderr
