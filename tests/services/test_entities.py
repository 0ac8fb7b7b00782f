import json

import pytest

DIARY = {
    "2025-01-04": "My sister Helena came for lunch and brought a lemon cake.",
    "2025-01-20": "Saw Dr Whitcombe about my knee.",
    "2025-02-02": "Our new cat Pickle hid under the bed.",
    "2025-02-09": "Helena and I took the train to Glasgow for the pottery fair.",
    "2025-03-01": "Took Pickle to the vet. Later Helena rang about her pottery class.",
    "2025-03-15": "Interview with Nadia Farouk at Halden Insurance.",
    "2025-03-22": "Nadia offered me the job at Halden!",
}


@pytest.fixture
def diary(tell):
    tell(*({"id": day, "at": day, "text": text} for day, text in DIARY.items()))


@pytest.fixture
def listed(call):
    return lambda **asked: {one["name"]: one for one in call("GET /entities", **asked)["entities"]}


@pytest.fixture
def labels(cypher):
    query = "MATCH (c:Concept {mind: $mind}) WHERE c.name IS NOT NULL AND size(labels(c)) > 1"
    query += " RETURN c.label AS label, [l IN labels(c) WHERE l <> 'Concept'][0] AS kind"
    return lambda: {row["label"]: row["kind"] for row in cypher(query)}


def test_names_are_listed_with_their_kinds_and_labelled_in_the_graph(diary, listed, labels):
    found = listed()
    assert next(iter(found.values())) == {
        "name": "Helena",
        "kind": "person",
        "aliases": [],
        "lines": 3,
        "first": "2025-01-04",
        "last": "2025-03-01",
    }
    assert {name: (one["kind"], one["aliases"]) for name, one in found.items()} == {
        "Helena": ("person", []),
        "Pickle": ("pet", []),
        "Dr Whitcombe": ("person", []),
        "Glasgow": ("place", []),
        "Nadia Farouk": ("person", ["Nadia"]),
        "Halden Insurance": ("organisation", ["Halden"]),
    }
    assert list(listed(kind="pet")) == ["Pickle"]
    wanted = {
        "Dr Whitcombe": "Person",
        "Pickle": "Pet",
        "Glasgow": "Place",
        "Halden Insurance": "Organisation",
    }
    assert wanted.items() <= labels().items()


def test_a_page_says_who_someone_is_and_cites_its_lines(diary, call):
    page = call("GET /entities/about", name="helena")
    assert [(one["id"], one["text"]) for one in page["who"]] == [("2025-01-04", DIARY["2025-01-04"])]
    assert (page["first"]["id"], page["last"]["id"]) == ("2025-01-04", "2025-03-01")
    assert [(one["month"], one["lines"]) for one in page["months"]] == [(f"2025-0{n}", 1) for n in (1, 2, 3)]
    assert (page["topics"][0]["name"], page["topics"][0]["lines"]) == ("pottery", 2)
    assert {one["name"] for one in page["companions"]} == {"Glasgow", "Pickle"}
    assert all(one["text"] in DIARY[one["id"]] for one in page["moments"]) and page["moments"]


def test_a_page_has_the_role_that_holds_and_the_one_that_held_before(tell, call, brain, mind):
    tell({"id": "old", "text": "Helen is my manager.", "at": "2025-01-10"})
    tell({"id": "new", "text": "Omar is my manager now.", "at": "2025-06-10"})
    brain.slow_reading.read(mind)
    helen, omar = (call("GET /entities/about", name=name) for name in ("Helen", "Omar"))
    assert (helen["facts"], omar["earlier"]) == ([], [])
    assert [(one["text"], one["until"][:10]) for one in helen["earlier"]] == [
        ("Your manager is Helen", "2025-06-10")
    ]
    assert [one["sources"][0]["id"] for one in omar["facts"]] == ["new"]


@pytest.mark.parametrize(
    ("typed", "name", "match"),
    [
        ("Nadia", "Nadia Farouk", "exact"),
        ("Dr. Whitcombe", "Dr Whitcombe", "exact"),
        ("whitcombe", "Dr Whitcombe", "part"),
        ("Helenna", "Helena", "near"),
        ("pottery", "pottery", "exact"),
        ("Boris", None, "none"),
    ],
)
def test_a_page_is_found_by_an_alias_a_part_or_a_near_spelling(diary, call, typed, name, match):
    page = call("GET /entities/about", name=typed)
    assert (page["entity"] and page["entity"]["name"], page["match"]) == (name, match)


def test_two_people_with_one_first_name_stay_two_and_neither_is_picked(tell, call, listed):
    tell("Sam Okafor is my dentist", "Sam Lindqvist is my landlord")
    page = call("GET /entities/about", name="Sam")
    assert (page["entity"], sorted(page["choices"])) == (None, ["Sam Lindqvist", "Sam Okafor"])
    tell("I had a word with Sam about it")
    assert [one["aliases"] for one in listed().values()] == [[], [], []]


def test_a_nickname_is_joined_only_on_evidence(tell, listed):
    tell("I had coffee with Tom.", "Then Robert came with Bob.", at="2025-01-01")
    tell("We watched a film with Tom Hanks.", "I met Katherine, known as Kitty, at work.", at="2025-02-01")
    assert {name: one["aliases"] for name, one in listed().items()} == {
        "Tom": [],
        "Tom Hanks": [],
        "Robert": [],
        "Bob": [],
        "Katherine": ["Kitty"],
    }


def test_a_speaker_is_a_person_whose_first_name_counts_in_any_case(tell, listed, labels):
    tell({"text": "on my way", "speaker": "Rachel Moss"}, {"text": "Hello", "speaker": "assistant"})
    tell({"text": "the boiler is fixed", "speaker": "Sparrow"}, "did you ask rachel", "tell sparrow thanks")
    found = {name: (one["kind"], one["lines"]) for name, one in listed().items()}
    assert found == {"Rachel Moss": ("person", 2), "Sparrow": ("person", 2)}
    assert labels()["Sparrow"] == "Person"


def test_a_speaker_has_the_short_name_that_others_call_them_by(tell, listed):
    said = ["Morning, Mel!", "Morning! I saw Dan.", "How was Dan, Mel?", "Fine."]
    tell(*({"text": text, "speaker": ("Daniela", "Melanie")[n % 2]} for n, text in enumerate(said)))
    assert {name: one["aliases"] for name, one in listed().items()} == {
        "Melanie": ["Mel"],
        "Daniela": [],
        "Dan": [],
    }


def test_a_split_undoes_a_merge_and_parts_a_short_name(diary, call, listed, graph):
    before = graph()
    call("POST /concepts/edit", concept="Pickle", merge_into="Helena")
    assert (listed()["Helena"]["aliases"], listed()["Helena"]["lines"]) == (["Pickle"], 4)
    call("POST /concepts/split", concept="Helena", expect=400)
    call("POST /concepts/split", concept="Pickle")
    assert graph() == before and listed()["Pickle"]["kind"] == "pet"
    call("POST /concepts/split", concept="Nadia")
    assert listed()["Nadia"]["lines"] == listed()["Nadia Farouk"]["lines"] == 1
    call("POST /concepts/split", concept="Glasgow", expect=404)


def test_a_kind_that_the_user_gives_holds_until_it_is_taken_back(diary, call, listed, labels):
    call("POST /concepts/edit", concept="pottery", kind="organisation")
    assert labels()["Pottery"] == "Organisation" and listed()["Pottery"]["kind"] == "organisation"
    call("POST /concepts/edit", concept="pottery", kind="auto")
    assert "Pottery" not in labels() and "Pottery" not in listed()


def test_forgetting_the_evidence_takes_the_name_and_its_label_away(tell, call, listed, labels):
    evidence, _ = tell("I had dinner with Basil and his wife.", "The basil needs water.")
    assert list(listed()) == list(labels()) == ["Basil"]
    call("POST /forget", ids=[evidence])
    assert listed() == labels() == {}


def test_a_scope_hides_names_aliases_and_lines(diary, tell, call, listed):
    tell("Helena and Boris Ivanov fixed the build.", project="secret", at="2025-01-10")
    assert "Boris Ivanov" in listed() and "Boris Ivanov" not in listed(project="other")
    assert "Boris" not in json.dumps(call("GET /entities/about", name="Helena", project="other"))
    assert listed(at="2025-03-20")["Nadia Farouk"]["aliases"] == []


def test_the_end_of_a_long_entry_teaches(tell, call):
    tell("We paddled past reeds, herons, barges and willows. " * 45 + "Near the weir the kayak capsized.")
    assert call("GET /associations", concept="kayak")["match"] == "exact"


def test_who_someone_is_is_answered_from_their_page(diary, call):
    reply = call("POST /ask", question="Who is Helena?")
    assert (reply["status"], reply["sources"][0]["id"]) == ("answered", "2025-01-04")
    # The second line has only her first name, so no search for the full one would find it.
    assert {one["id"] for one in call("POST /ask", question="Who is Nadia Farouk?")["sources"]} == {
        "2025-03-15",
        "2025-03-22",
    }


def test_the_about_command_lists_names_and_prints_a_page(diary, edward):
    assert "Nadia Farouk" in edward("about").stdout
    page = edward("about", "Dr", "Whitcombe").stdout
    assert "Dr Whitcombe, person: 1 line" in page and DIARY["2025-01-20"] in page


def test_thought_spreads_from_a_speaker_to_what_they_talk_of(tell, call):
    said = [("Omar", "bowling tonight"), ("Lucy", "my violin is broken"), ("Omar", "won at bowling")]
    tell(*({"text": text, "speaker": speaker} for speaker, text in said), "thanks Omar")
    thoughts = call("GET /think", concept="omar")["thoughts"]
    assert thoughts[0]["path"] == ["omar", "bowling"]
    assert "violin" not in [one["concept"] for one in thoughts]


def test_a_name_that_takes_an_article_is_no_person(tell, call):
    tell("Made stew with Walter in the Le Creuset.", "Walter dropped my Le Creuset on the floor.")
    kinds = {one["name"]: one["kind"] for one in call("GET /entities")["entities"]}
    assert (kinds["Walter"], kinds["Le Creuset"]) == ("person", "other")


def test_a_line_that_is_being_deleted_is_no_mention(diary, graph, listed, begin_to_delete):
    graph()
    assert listed()["Helena"]["lines"] == 3
    begin_to_delete("2025-03-01")
    assert listed()["Helena"]["lines"] == 2
