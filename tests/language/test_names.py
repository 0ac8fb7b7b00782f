import pytest

from edward.language.introductions import introduction
from edward.language.tokens import teaching


def named(text, language="en"):
    return {name.written: name.kind for name in teaching(text, language).names}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Saw Dr Whitcombe about my knee.", {"Dr Whitcombe": "person"}),
        (
            "Lunch with Helena Marsh, then the train to Glasgow.",
            {"Helena Marsh": "person", "Glasgow": "place"},
        ),
        ("Rang Mum and talked about Simon's car.", {"Mum": "person", "Simon": "person"}),
        ("I start at Halden Insurance on Monday.", {"Halden Insurance": "organisation"}),
        ("did u tell rachel about the trip to denver", {"rachel": "person", "denver": "place"}),
        ("ask mrs. novak tomorrow", {"mrs. novak": "person"}),
        ("Rose is my new neighbour. I met Will at the pub.", {"Rose": "person", "Will": "person"}),
        ("Hey Sam! Thanks Maria, that helps.", {"Sam": "person", "Maria": "person"}),
        ("Tired. Washing, shopping, bed. Raining since Tuesday.", {}),
        ("WHY IS THE OVEN STILL ON", {}),
    ],
)
def test_names_are_found_whole_with_their_kind(text, names):
    assert named(text) == names


def test_a_german_noun_is_not_a_name():
    assert named("Heute hat mir Katrin den Schlüssel und eine Suppe gebracht.", "de") == {"Katrin": "person"}


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Training for a half marathon with Mr. Oduya", ("training", "half marathon", "mr oduya")),
        ("I loved Big Days Like Those, all forty pages", ("loved", "big days like those", "pages")),
        ("Ate half. Marathon tomorrow.", ("ate", "half", "marathon", "tomorrow")),
        ("zorblat quenzil", ("zorblat", "quenzil")),
    ],
)
def test_a_name_or_a_settled_phrase_is_one_concept(text, tokens):
    assert teaching(text, "en").tokens == tokens


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Dinner with my cousin Lena.", "cousin"),
        ("Lena (our new manager) rang.", "manager"),
        ("A plumber called Lena came.", "plumber"),
        ("Lena is a good teacher.", "teacher"),
        ("Met Lena's brother.", None),
        ("I found Lena a lawyer.", None),
        ("Rang the doctor. Lena was out.", None),
    ],
)
def test_a_line_that_says_who_someone_is_gives_their_role(text, role):
    assert introduction(text, ["lena"]) == role
