import pytest

from edward.evaluation.grading import is_right, token_f1
from edward.evaluation.haystacks import Question


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        ({"answer": "Mr Achterberg"}, "Achterberg", "Mr Dhillon"),
        ({"answer": "£1,250"}, "1250 a month", "£1,205"),
        ({"answer": "five"}, "5 hives", "four"),
        ({"answer": "7 May 2023", "kind": "when"}, "May 7th, 2023", "1 to 7 May 2023"),
        ({"answer": "9052", "outdated": [{"answer": "4417"}]}, "9052", "4417 or 9052"),
        ({"answer": 96, "kind": "sum"}, "£96", "£48, 96"),
        ({"answer": "Dune, Emma", "kind": "list"}, "Emma, Dune", "Dune"),
        ({"answer": "no", "kind": "yesno"}, "No", "Yes"),
    ],
)
def test_a_short_answer_is_graded_by_its_kind(fields, right, wrong):
    question = Question(question="?", **fields)
    assert is_right(question, right) and not is_right(question, wrong) and not is_right(question, "")


def test_token_f1_ignores_articles_case_and_inflection():
    assert token_f1("The red bikes.", "a red bike") == 1
    assert token_f1("red bike shed", "bike") == 0.5
