import pytest

ORDINARY = [
    "Did the washing and hung it out.",
    "Meetings all morning, sandwich at my desk.",
    "Watered the tomatoes and swept the path.",
    "Bought stamps, milk and bin bags.",
    "Watched a quiz show, early night.",
    "The bus was late so I walked.",
    "Made lentil soup for the week.",
    "Sorted the recycling and the sock drawer.",
    "Read a chapter on the sofa.",
    "Pumped up the bike tyres.",
    "Cloudy. Answered emails.",
    "Cleaned the oven with Helena.",
]
WEDDING = "Oscar and I got married today! The happiest day of my life. We danced until two."
FUNERAL = "My grandfather died this morning. I am heartbroken and cannot stop crying."


@pytest.fixture
def march(tell):
    tell("Coffee with Helena.", at="2025-02-20")
    tell(*({"text": text, "at": f"2025-03-{day:02}"} for day, text in enumerate(ORDINARY, 1)))
    tell({"id": "wedding", "text": WEDDING, "at": "2025-03-15"})
    tell({"id": "funeral", "text": FUNERAL, "at": "2025-03-22"})
    tell({"id": "plan", "text": "Paid the gas bill. We are flying to Oslo on 12 April.", "at": "2025-03-28"})


def test_a_digest_has_the_main_events_in_order_with_people_mood_and_plans(march, call):
    digest = call("GET /digest", period="March", at="2025-06-01")
    assert (digest["first"], digest["last"], digest["lines"]) == ("2025-03-01", "2025-03-31", 15)
    events = [one["id"] for one in digest["events"]]
    assert events.index("wedding") < events.index("funeral") and len(events) < 10
    assert {one["name"]: one["new"] for one in digest["people"]} == {"Helena": False, "Oscar": True}
    assert (digest["mood"]["high"]["id"], digest["mood"]["low"]["id"]) == ("wedding", "funeral")
    [plan] = digest["plans"]
    assert plan["first"] == "2025-04-12" and "We are flying to Oslo on 12 April." in plan["source"]["text"]


def test_a_summary_that_is_asked_for_has_the_events_of_the_digest(march, call):
    asked = {one["id"] for one in call("POST /ask", question="Summarise March", at="2025-06-01")["sources"]}
    assert {one["id"] for one in call("GET /digest", period="2025-03")["events"]} <= asked and len(
        asked
    ) == 12


def test_a_digest_says_which_facts_began_and_ended(tell, call):
    tell({"text": "I live in Leeds.", "at": "2025-01-05"}, {"text": "I moved to Porto.", "at": "2025-03-05"})
    changes = call("GET /digest", period="2025-03")["changes"]
    assert [(one["ended"], one["text"].split()[-1]) for one in changes] == [(True, "Leeds"), (False, "Porto")]


def test_an_empty_period_points_to_the_last_day_with_lines(march, call):
    digest = call("GET /digest", at="2025-09-07")
    assert (digest["first"], digest["events"], digest["previous"]) == ("2025-09-01", [], "2025-03-28")
    assert (
        call("GET /digest", mind="no-such-mind")["lines"]
        == call("GET /day", mind="no-such-mind")["total"]
        == 0
    )


def test_a_day_has_its_lines_under_a_title_and_what_other_days_say_of_it(march, call):
    day = call("GET /day", day="15 March 2025")
    [moment] = day["moments"]
    assert (moment["title"], moment["lines"][0]["text"]) == ("Oscar and I got married today!", WEDDING)
    assert (day["previous"], day["next"]) == ("2025-03-12", "2025-03-22")
    assert [one["id"] for one in call("GET /day", day="2025-04-12")["spoken_of"]] == ["plan"]
    call("GET /day", day="March 2025", expect=400)
    call("GET /day", day="whenever", expect=400)


def test_a_day_is_the_one_where_the_line_was_said(tell, call):
    tell("Late swim.", at="2025-03-01T23:30:00-08:00")
    assert [call("GET /day", day=day)["total"] for day in ("2025-03-01", "2025-03-02")] == [1, 0]


def test_anniversaries_are_the_same_day_in_earlier_years(tell, call):
    tell(
        *({"text": "A walk.", "at": day} for day in ("2020-02-29", "2023-02-28", "2024-03-01", "2026-02-28"))
    )
    day = call("GET /day", day="2025-02-28", anniversaries=True)
    assert [one["day"] for one in day["anniversaries"]] == ["2023-02-28", "2020-02-29"]


def test_the_moments_that_stand_out_are_memories_until_their_company_goes(march, call, cypher):
    def labelled():
        query = "MATCH (l:Line {mind: $mind})-[:IN]->(:Memory) WHERE l.id IS NOT NULL RETURN l.id AS id"
        return sorted(row["id"] for row in cypher(query))

    memories = call("GET /moments", memories=True)["moments"]
    assert [one["opening"] for one in memories] == [FUNERAL, WEDDING] and labelled() == ["funeral", "wedding"]
    call("POST /forget", until="2025-03-12", confirm=True)
    left = call("GET /moments")["moments"]
    assert len(labelled()) == sum(one["memory"] for one in left) == sum(one["salience"] >= 1 for one in left)


def test_a_scope_hides_lines_from_a_day_and_a_digest(march, tell, call):
    tell("We ship Zephyr on 20 April with Boris Ivanov.", project="secret", at="2025-03-15")
    for route, asked in ("GET /digest", {"period": "2025-03"}), ("GET /day", {"day": "2025-03-15"}):
        assert "Boris" in str(call(route, **asked)) and "Boris" not in str(
            call(route, **asked, project="other")
        )
    assert call("GET /day", day="2025-04-20", project="other")["spoken_of"] == []


def test_the_day_and_digest_commands_print_the_writers_own_sentences(march, edward):
    assert WEDDING in edward("day", "--anniversaries", "--at", "2026-03-15").stdout
    assert "My grandfather died this morning." in edward("digest", "March", "2025").stdout


def test_a_plan_that_was_called_off_does_not_lie_ahead(tell, call):
    tell(
        {"text": "The concert is on 12 April. Dentist on 15 April.", "at": "2025-03-02"},
        {"text": "Picnic on 19 April.", "at": "2025-03-03"},
        {"text": "They have cancelled the concert. The dentist isn't cancelled.", "at": "2025-03-10"},
        {"text": "The picnic is postponed to 26 April.", "at": "2025-03-11"},
    )
    plans = call("GET /digest", period="2025-03", at="2025-04-01")["plans"]
    assert [one["first"] for one in plans] == ["2025-04-15", "2025-04-26"]
