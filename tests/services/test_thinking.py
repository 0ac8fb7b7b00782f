import pytest


def test_thought_goes_as_deep_as_asked_and_shows_its_path(tell, call):
    tell("apple bread", "bread cider", "cider dates")
    paths = [
        [one["path"] for one in call("GET /think", concept="apple", depth=depth)["thoughts"]]
        for depth in (1, 8)
    ]
    assert paths[0] == [["apple", "bread"]]
    assert paths[1][-1] == ["apple", "bread", "cider", "dates"]
    call("GET /think", concept="apple", depth=9, expect=400)


def test_a_common_word_does_not_drown_a_specific_one(tell, call):
    tell(
        *["violin day"] * 3,
        *["violin rosin"] * 2,
        *(f"day topic{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(60)),
    )
    rosin, day = call("GET /associations", concept="violin")["associations"]
    # Of 65 lines and the 10 that are added, violin is in 5, rosin in 2 and day in 63.
    assert (rosin["concept"], rosin["lift"]) == ("rosin", 2 * 75 / (5 * 2))
    assert day["strength"] > rosin["strength"] and day["lift"] == pytest.approx(3 * 75 / (5 * 63))
    assert call("GET /think", concept="violin")["thoughts"][0]["concept"] == "rosin"


def test_next_predicts_from_the_last_concept(tell, call):
    tell("green tea", "green tea", "green tea", "green door")
    predicted = call("GET /next", words="I like the green")["next"]
    assert [(one["concept"], one["probability"]) for one in predicted] == [("tea", 0.75), ("door", 0.25)]


@pytest.mark.parametrize(
    ("typed", "concept", "match", "choices"),
    [
        ("Marta", "marta", "exact", []),
        ("hike", "hiking", "inflected", []),
        ("violn", "violin", "near", []),
        ("marte", None, "ambiguous", ["marta", "marty"]),
        ("anna", None, "none", []),
    ],
)
def test_an_exact_name_wins_a_near_one_is_labelled_and_rivals_are_offered(
    tell, call, typed, concept, match, choices
):
    tell("Marta went hiking", "Marty and Joanna play the violin")
    found = call("GET /associations", concept=typed)
    assert (found["concept"], found["match"], found["choices"]) == (concept, match, choices)


def test_a_concept_set_to_forgotten_is_left_out_until_it_is_set_back(tell, call):
    tell("apple bread")
    for state, expected in (("forgotten", []), ("auto", ["bread"])):
        call("POST /concepts/edit", concept="bread", state=state)
        assert [
            one["concept"] for one in call("GET /associations", concept="apple")["associations"]
        ] == expected


def test_a_path_has_whole_steps_and_repeating_it_reinforces_it(call, graph, synapse, clock):
    call("POST /learn", steps="Oakwood -> Town Fountain -> Blake", name="Walk", importance=0.5)
    assert synapse("oakwood", "town fountain")["strength"] == pytest.approx(0.1)
    again = call("POST /learn", steps="oakwood → town  fountain->blake")
    assert (again["name"], again["times"]) == ("Walk", 2)
    assert synapse("oakwood", "town fountain")["strength"] == pytest.approx(0.2)
    assert graph()["chains"] == {"oakwood town fountain": 2, "town fountain blake": 2}
    assert call("GET /think", concept="Oakwood")["thoughts"][-1]["path"] == [
        "oakwood",
        "town fountain",
        "blake",
    ]
    assert call("GET /next", words="past the town fountain")["next"][0]["concept"] == "blake"
    assert call("GET /think", concept="fountain")["match"] == "part"
    assert [node["kind"] for node in call("POST /recall", query="walk")["nodes"]] == ["path"]


def test_editing_or_deleting_a_path_leaves_no_orphan(tell, call, graph):
    tell("Blake sings")
    call("POST /learn", steps="Oakwood -> Town Fountain -> Blake", name="Walk")
    call("POST /paths/edit", path="walk", steps="Oakwood -> Blake")
    assert graph()["concepts"].keys() == {"oakwood", "blake", "sings"}
    assert call("POST /paths/delete", path="Walk")["paths"] == []
    assert graph() == {
        "concepts": {"blake": 1, "sings": 1},
        "synapses": {"blake sings": 1},
        "chains": {"blake sings": 1},
    }
    assert "two or more steps" in call("POST /learn", steps="Oakwood ->", expect=400)["error"]
