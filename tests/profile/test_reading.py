import pytest

from edward.config import Settings
from edward.model import UNREAD
from edward.models.catalogue import READER
from edward.models.cores import Cores
from edward.models.pool import ModelPool
from edward.models.span_reader import SpanReader
from edward.profile.reading import MOST_QUESTIONS, first_reading, read_claims


@pytest.fixture(scope="module")
def ask(cache):
    reader = SpanReader(ModelPool(Settings(), cache).get(READER), Cores())
    return lambda question, text: reader.read(question, [text])[0]


@pytest.fixture
def read(ask):
    def read(text):
        return [
            " ".join(filter(None, ["not" * claim.ends, claim.owner, claim.label or claim.slot, claim.value]))
            for claim in read_claims(text, ask)
            if claim.value and not claim.doubts
        ]

    return read


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Helen is my manager.", ["manager Helen"]),
        ("Dentist this morning. Dr Osei says the tooth can be saved.", ["dentist Dr Osei"]),
        ("Mum's GP is Dr Varga.", ["Mum doctor Dr Varga"]),
        ("Lunch with Omar and his girlfriend Lucy.", ["Omar partner Lucy"]),
        ("Our architect, Helen, came round.", ["architect Helen"]),
        ("The ramipril is up to 10mg.", ["medication ramipril 10mg"]),
        ("Met Helen, a nurse, on the stairs.", ["Helen work nurse"]),
        ("Omar lives in Lisbon these days.", ["Omar city Lisbon"]),
        ("Rent goes up to £880 in May.", ["rent £880"]),
        ("Got the keys to 7 Alder Road today.", ["home 7 Alder Road"]),
        ("Bought a car at last, a Toyota Yaris.", ["car Toyota Yaris"]),
        ("She put me on ramipril 5 mg.", ["medication ramipril 5mg"]),
        ("My son is on melatonin 2mg.", ["my son medication melatonin 2mg"]),
        ("Stopped the ramipril today.", ["not medication ramipril"]),
        ("I don't take ramipril any more.", ["not medication ramipril"]),
        ("Helen is no longer my manager.", ["not manager Helen"]),
        ("Omar's favourite colour is green.", ["Omar colour green"]),
        ("My son is allergic to peanuts.", ["my son allergy peanuts"]),
        ("The gate code is 5190.", ["gate code 5190"]),
        ("I left Acme and joined Globex.", ["not work at Acme", "work at Globex"]),
    ],
)
def test_a_fact_is_read_with_its_owner(read, text, claims):
    assert read(text) == claims


@pytest.mark.parametrize(
    "text",
    [
        "Is Helen my manager?",
        "If Helen were my manager I'd leave.",
        "Her dentist is Dr Osei.",
        "My boss was late and Helen laughed.",
        "My old boss Helen rang.",
        "My editor is Neovim.",
        "Thinking of buying a Toyota Yaris.",
        "Took the dog to the vet. Started on gabapentin 50mg.",
        "Omar told me: my manager is Helen.",
        "My bank PIN is 5190.",
        "The server returns error code 5031.",
        "My zip code in New York is 10021.",
        "Joined Strava.",
    ],
)
def test_what_is_not_asserted_or_has_no_clear_owner_is_no_fact(read, text):
    assert read(text) == []


def test_only_a_line_that_may_hold_an_answer_waits_for_the_model():
    assert first_reading("Helen is my manager.", has_llm=False) == UNREAD
    assert first_reading("My manager was in a mood.", has_llm=False) == ""
    assert first_reading("My manager was in a mood.", has_llm=True) == UNREAD
    assert first_reading("Soup for lunch with Helen.", has_llm=True) == ""


def test_one_line_gets_a_bounded_number_of_questions(ask):
    asked, marking = [], ask("What is the gate code?", "The gate code is 1000.")
    text = " ".join(f"The gate code is {code}." for code in range(1000, 1300))
    read_claims(text, lambda *given: asked.append(given) or marking)
    assert len(asked) == MOST_QUESTIONS
