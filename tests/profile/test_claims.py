import pytest
from hypothesis import given
from hypothesis import strategies as st

from edward.profile.claims import claims_in


def read(text):
    return [f"{'not ' * claim.ends}{claim.slot}: {claim.value}" for claim in claims_in(text)]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("My name is Ana Silva.", ["name: Ana Silva"]),
        ("hi, my name is ana", ["name: Ana"]),
        ("Please call me Bo", ["name: Bo"]),
        ("I’m Sam, 34, a nurse", ["name: Sam", "age: 34", "work: nurse"]),
        ("I'm thirty-two years old", ["age: 32"]),
        ("I turned 40 today!", ["age: 40"]),
        ("I'm 30 and live in Leeds", ["age: 30", "city: Leeds"]),
        ("I'm a 28-year-old teacher living in São Paulo", ["age: 28", "work: teacher", "city: São Paulo"]),
        ("i live in leeds", ["city: Leeds"]),
        ("I LIVE IN LEEDS", ["city: Leeds"]),
        ("I live in New York with my wife", ["city: New York"]),
        ("We just moved to Porto last week", ["city: Porto"]),
        ("We've just relocated to Lisbon", ["city: Lisbon"]),
        ("Last month I moved from Leeds to Porto.", ["city: Porto"]),
        ("I don't live in Leeds any more", ["not city: Leeds"]),
        ("I moved to Canada", ["not city: "]),
        ("I work as a sommelier at Hotel Astoria.", ["work: sommelier", "work: at Hotel Astoria"]),
        ("I work at Acme as a data analyst", ["work: data analyst", "work: at Acme"]),
        ("I quit my job today", ["not work: "]),
        ("im vegan, what can i eat here?", ["diet: vegan"]),
        ("I'm vegetarian and allergic to sesame", ["diet: vegetarian", "allergy: sesame"]),
        ("I'm no longer vegan", ["not diet: vegan"]),
        ("I don't eat pork or shellfish", ["diet: no pork", "diet: no shellfish"]),
        ("I'm allergic to cats, dust and latex.", ["allergy: cats", "allergy: dust", "allergy: latex"]),
        ("I'm allergic to penicillin and my son is too", ["allergy: penicillin"]),
        ("I'm allergic to nuts and my son to eggs", ["allergy: nuts"]),
        ("I have a severe peanut allergy", ["allergy: peanut"]),
        ("Turns out I'm allergic to bee stings, unfortunately", ["allergy: bee stings"]),
        ("I live in a small flat in Leeds", ["city: Leeds"]),
        ("I work at a bakery", ["work: at a bakery"]),
        ("I'm not allergic to eggs", ["not allergy: eggs"]),
        ("I love hiking but I hate camping", ["like: hiking", "dislike: camping"]),
        ("I like tea and hate coffee", ["like: tea", "dislike: coffee"]),
        ("I love fish and chips", ["like: fish and chips"]),
        ("I don't like olives", ["dislike: olives"]),
        ("My favourite colour is green", ["favourite: green"]),
        ("Moved to Leeds today.", ["city: Leeds"]),
        ("Cake at work. Turned 32 today.", ["age: 32"]),
        ("cant eat gluten", ["diet: no gluten"]),
        ("Call me Ahmed", ["name: Ahmed"]),
        ("I started a new job at Globex as a teacher.", ["work: teacher", "work: at Globex"]),
        ("Giving up on being vegetarian.", ["not diet: vegetarian", "not diet: no meat"]),
        ("I am allergic to my cat and peanuts", ["allergy: cat", "allergy: peanuts"]),
        ("I am allergic to peanuts and my cat", ["allergy: peanuts", "allergy: cat"]),
    ],
)
def test_a_plain_statement_is_read(text, claims):
    assert read(text) == claims


@pytest.mark.parametrize(
    "text",
    [
        "My son is 4",
        "My sister is vegan",
        "I'm from Lyon",
        "I'm 5 minutes away",
        "I'm 100% sure",
        "I'm 6'2",
        "I'm allergic",
        "Am I vegan?",
        "I'm vegan?",
        "If I lived in Rome…",
        "If I live in Rome, what tax do I pay?",
        "Suppose I'm 65 and I live in Madrid.",
        "I wish I were vegan",
        "I'm moving to Berlin next year",
        "I lived in Oslo as a child",
        "I moved to Linux",
        "I moved to Porto for the summer",
        "When I was young, I moved to Paris",
        "I moved to the sofa",
        "I live in Canada",
        "i live in hope",
        "I'm Danish",
        "I'm Tired",
        "I'm Anna's brother",
        "Call me Monday",
        "Call me Later",
        "I'm a terrible chef",
        "I'm a bit worried",
        "I'm a friend of a doctor",
        "I'm seeing a doctor and a nurse",
        "I work for Tom's dad sometimes",
        "I'm vegan on Mondays",
        "I'm almost vegetarian",
        "I'm allergic to Mondays",
        'She said "I live in Oslo"',
        "Ben says I'm vegan",
        "Ben: I live in Oslo",
        "> I live in Oslo",
        "Translate into French: I live in Paris",
        "Ben wrote:\nI'm 44. I live in Oslo.",
        "Pretend you are my uncle. I'm 70 years old.",
        "Explain it like I'm 5 years old",
        "I'm 95, just kidding",
        "```\nI live in Oslo\n```",
        "Tomas told me: I hate olives. I live in Leeds.",
        "Got this from Anna: Hello! I live in Leeds.",
        "Anna:\nI live in Leeds.",
        "We moved to Aurora for the orders database",
        "We moved from Postgres to Aurora",
        "Tom rang. Moved to Leeds last month.",
        "I love it!",
        "I love the idea of a picnic",
        "I'd love a coffee",
        "I hate to say it",
        "I feel like pizza",
    ],
)
def test_what_is_not_asserted_of_oneself_is_no_claim(text):
    assert read(text) == []


SAID = "I am I'm my name is live in love allergic to a and , . 30 Leeds not work at \" : \n twenty ²"


@given(st.lists(st.sampled_from(SAID.split(" ")) | st.text(max_size=3), max_size=12))
def test_any_text_gives_short_claims_on_one_row(said):
    assert all(len(claim.value) < 700 and "\n" not in claim.value for claim in claims_in(" ".join(said)))
