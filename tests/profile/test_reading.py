from datetime import UTC, datetime, timedelta

import pytest

from edward.config import Settings
from edward.memory.timeline import Timeline
from edward.model import Line, Reading
from edward.models.catalogue import READER
from edward.models.pool import ModelPool
from edward.profile.mentions import pack_mentions
from edward.profile.profile import Profile
from edward.profile.reading.fitted import is_worth_reading, read_mentions
from edward.profile.reading.passages import MOST_PASSAGES, passages

START = datetime(2024, 1, 1, tzinfo=UTC)


def misread(*case):
    """A case that the shipped weights get wrong. The test fails once it is right, so that the mark goes."""
    return pytest.param(*case, marks=pytest.mark.xfail(reason="misread", raises=AssertionError, strict=True))


@pytest.fixture(scope="module")
def lines_of(cache):
    """Diary entries a month apart, as the model has read them."""
    encoder = ModelPool(Settings(), cache).get(READER)

    def line(seq, text):
        fields = {"id": str(seq), "text": text, "at": START + timedelta(30 * seq), "seq": seq}
        mentions = read_mentions(encoder, Line(**fields), [], "user".__eq__)
        return Line(**fields, reading=Reading(claims=pack_mentions(mentions)))

    return lambda *texts: [line(*each) for each in enumerate(texts, 1)]


def holding(*batches):
    timeline = Timeline(Settings().MOMENT_GAP)
    profile = Profile(timeline)
    for batch in batches:
        timeline.add(batch)
        profile.follow((), ())
    return [
        " ".join(filter(None, [fact.owner, fact.label or fact.slot, fact.value]))
        for fact in profile.everyones()
        if not (fact.until or fact.doubt)
    ]


@pytest.fixture
def read(lines_of):
    return lambda *texts: holding(lines_of(*texts))


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Helen is my manager.", ["manager Helen"]),
        ("Dentist this morning. Dr Osei says the tooth can be saved.", ["dentist Dr Osei"]),
        ("Mum's GP is Dr Varga.", ["Mum doctor Dr Varga"]),
        ("Lunch with Omar and his girlfriend Lucy.", ["Omar partner Lucy"]),
        ("Our accountant, Helen, came round.", ["accountant Helen"]),
        ("The ramipril is up to 10mg.", ["medication ramipril 10mg"]),
        misread("Met Helen, a nurse, on the stairs.", ["Helen work nurse"]),
        ("Helen works as a nurse.", ["Helen work nurse"]),
        ("Our architect, Helen, came by.", ["architect Helen"]),
        ("My mother takes warfarin.", ["my mother medication warfarin"]),
        ("My wife's boss is Henrik.", ["my wife manager Henrik"]),
        ("Omar lives in Lisbon these days.", ["Omar city Lisbon"]),
        ("Rent goes up to £880 in May.", ["rent £880"]),
        ("Got the keys to 7 Alder Road today.", ["home 7 Alder Road"]),
        ("Bought a car at last, a Toyota Yaris.", ["car Toyota Yaris"]),
        ("She put me on ramipril 5 mg.", ["medication ramipril 5mg"]),
        ("My son is on melatonin 2mg.", ["my son medication melatonin 2mg"]),
        ("Omar's favourite colour is green.", ["Omar colour green"]),
        ("My son is allergic to peanuts.", ["my son allergy peanuts"]),
        ("The gate code is 5190.", ["gate code 5190"]),
        ("I left Acme and joined Globex.", ["work at Globex"]),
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
        misread("Took the dog to the vet. Started on gabapentin 50mg."),
        "Omar told me: my manager is Helen.",
        "My bank PIN is 5190.",
        "The server returns error code 5031.",
        "My zip code in New York is 10021.",
        "Joined Strava.",
    ],
)
def test_what_is_not_asserted_or_has_no_clear_owner_is_no_fact(read, text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("first", "later", "left"),
    [
        ("I take ramipril 5mg.", "Stopped the ramipril today.", []),
        ("I take ramipril 5mg.", "I don't take ramipril any more.", []),
        ("I take ramipril 5mg.", "The doctor has doubled my dose to 10mg.", ["medication ramipril 10mg"]),
        (
            "I take ramipril 5mg.",
            "He's taken me off ramipril and is trying candesartan 8mg instead.",
            ["medication candesartan 8mg"],
        ),
        ("Helen is my manager.", "Helen is no longer my manager.", []),
        ("Helen is my manager.", "Helen is handing me over to Omar.", ["manager Omar"]),
        ("Helen is my manager.", "Lunch with Helen.", ["manager Helen"]),
        ("The keypad code is 5190.", "They reset the keypad.", []),
        ("My rent is £880.", "The landlord wants £940 a month from May.", ["rent £940"]),
        ("My locker code is 5190.", "They reset the lockers, mine is 7324 now.", ["locker code 7324"]),
    ],
)
def test_a_later_line_is_weighed_against_what_holds(read, first, later, left):
    assert read(first, later) == left


def test_lines_give_the_same_facts_in_any_order_of_arrival(lines_of):
    first, second = lines_of("I take ramipril 5mg.", "The doctor has doubled my dose to 10mg.")
    assert holding([second]) == []
    assert holding([second], [first]) == holding([first], [second]) == ["medication ramipril 10mg"]


def test_only_a_line_that_may_tell_a_fact_waits_for_the_model():
    assert is_worth_reading("Soup for lunch. Helen is my manager.")
    assert not is_worth_reading("Soup for lunch.")


def test_one_line_takes_a_bounded_share_of_the_model():
    line = Line("long", " ".join(f"The gate code is {code}." for code in range(1000, 1900)), START)
    assert len(list(passages(line, [], "user".__eq__, bool))) == MOST_PASSAGES
