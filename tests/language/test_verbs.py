import pytest

from edward.language.verbs import forms


@pytest.mark.parametrize(
    ("word", "past"), [("swimming", "swam"), ("riding", "rode"), ("flying", "flew"), ("ran", "ran")]
)
def test_any_form_of_an_irregular_verb_leads_to_its_past(word, past):
    assert past in forms(word)


def test_any_other_word_is_its_own_only_form():
    assert [forms(word) for word in ("thing", "ing", "hiking")] == [("thing",), ("ing",), ("hiking",)]
