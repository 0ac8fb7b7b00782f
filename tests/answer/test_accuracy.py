"""A floor under ask's answers. The judge was fitted on this memory, so it only catches damage."""

from edward.evaluation.grading import AskScores
from edward.evaluation.haystacks import read_haystacks
from tests.recall.test_accuracy import MEMORIES


def test_most_questions_are_answered_rightly_and_few_wrongly(tell, ask):
    [memory] = read_haystacks(MEMORIES / "librarian-diary.json")
    tell(*memory.messages)
    scores = AskScores()
    for question in [each for each in memory.questions if each.kind in ("fact", "when")][:24]:
        reply = ask(question.question, at=question.at)
        scores.add(question, reply["status"], reply["short"], {})
    rows = scores.summary()
    assert rows["right"]["share"] >= 0.5 and rows["wrong"]["share"] <= 0.25
