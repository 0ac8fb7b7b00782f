"""A floor under Recall@10. The ranker was fitted on these memories, so it only catches damage."""

from datetime import datetime
from pathlib import Path
from statistics import fmean

import pytest

from edward.evaluation.haystacks import read_haystacks

MEMORIES = Path(__file__).parents[2] / "fitting" / "memories"


@pytest.mark.parametrize(
    ("name", "floor"), [("nurse-diary", 0.85), ("couple-chat", 0.68), ("tagebuch-de", 0.72)]
)
def test_most_evidence_is_among_the_first_ten_lines(shelve, name, floor):
    [memory] = read_haystacks(MEMORIES / f"{name}.json")
    shelf = shelve(*(message | {"at": datetime.fromisoformat(message["at"])} for message in memory.messages))
    recalls = []
    for question in (question for question in memory.questions if question.evidence):
        hits = shelf.search(question.question, now=datetime.fromisoformat(question.at)).hits
        recalls.append(question.recall([hit.line.id for hit in hits], 10))
    assert fmean(recalls) >= floor
