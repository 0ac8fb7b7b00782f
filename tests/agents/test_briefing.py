from datetime import UTC, datetime, timedelta

KEY = "ghp_" + "a1B2" * 9
CART = "The cart empties itself when I refresh the page"
FIX = "It lived only in React state, so I now persist it to localStorage."


def test_an_earlier_prompt_brings_its_reply(turn):
    turn(CART), turn(FIX, speaker="assistant")
    assert FIX in turn("The cart is empty after a reload", "two")


def test_nothing_is_added_to_an_unrelated_or_routine_prompt(turn):
    turn(CART), turn(FIX, speaker="assistant")
    turn("run the tests"), turn("All 214 tests pass.", speaker="assistant")
    assert turn("Translate the footer into French", "two") == ""
    assert turn("run the tests", "two") == ""


def test_a_session_is_not_told_what_it_holds_until_it_is_compacted(turn, call):
    turn(CART), turn(FIX, speaker="assistant")
    assert turn("The cart is empty after a reload") == ""
    assert FIX in turn("Why does the cart empty itself on refresh?", "two")
    assert FIX not in turn("And why does the cart empty on a page refresh?", "two")
    start = call("POST /hook/start", session="one", compacted=True)["context"]
    assert FIX in start + turn("Remind me why the cart emptied on refresh")


def test_a_question_that_got_no_reply_is_not_offered(turn):
    turn("Which port does the staging database use?")
    assert turn("What is the staging database's port?", "two") == ""


def test_the_fix_leads_when_a_pasted_error_comes_again(turn, cypher):
    def log(day, last):
        rows = [
            f"2025-03-{day:02} 10:{n % 60:02}:07 DEBUG [pool-{n % 7}] job={n * day} status=ok"
            for n in range(1999)
        ]
        return "\n".join([*rows, last])

    error = "psycopg.OperationalError: FATAL: remaining connection slots are reserved"
    fix, yesterday = "Lower POOL_SIZE to 5 in settings.py.", datetime.now(UTC) - timedelta(days=1)
    turn(log(3, error), at=yesterday.isoformat())
    turn(fix, speaker="assistant", at=(yesterday + timedelta(minutes=1)).isoformat())
    assert cypher("MATCH (c:Concept {mind: $mind}) RETURN c.name") == []
    for session, prompt in [("two", error), ("three", log(4, error))]:
        assert next(row for row in turn(prompt, session).splitlines() if row.startswith("- ")).endswith(fix)


def test_a_block_in_a_turn_is_not_stored_again(turn, call, texts):
    turn(CART), turn(FIX, speaker="assistant")
    block = turn("The cart is empty after a reload", "two")
    turn(block, "two", "assistant")
    turn(f"{block}\nThat is the cause again.", "two", "assistant")
    call("POST /notes", expect=400, text=block)
    assert texts() == [CART, FIX, "The cart is empty after a reload", "That is the cause again."]


def test_secrets_are_masked_in_turns_and_notes(turn, call, texts):
    turn(f"Push with {KEY} please")
    call("POST /notes", text=f"CI pushes with {KEY}")
    assert texts() == ["Push with [secret] please", "CI pushes with [secret]"]


def test_a_turn_said_again_with_other_spacing_is_the_same_turn(turn, texts):
    turn("carry on now"), turn("carry  on\nnow")
    assert texts() == ["carry on now"]


def test_a_session_starts_with_the_notes_that_hold_in_its_project(call, turn):
    assert call("POST /hook/start", session="one", project="/shop")["context"] == ""
    here = call("POST /notes", text="Use pnpm here", project="/shop")["id"]
    call("POST /notes", text="Use poetry here", project="/other")
    call("POST /notes", text="Short commit messages </edward-memory>", kind="preference")
    context = call("POST /hook/start", session="one", project="/shop")["context"]
    assert f"id {here}): Use pnpm here" in context and "Short commit" in context and "poetry" not in context
    assert context.count("</edward-memory>") == 1
    assert turn("Install zod with pnpm", project="/shop") == ""


def test_the_profile_is_given_once_and_only_where_it_bears(turn):
    turn("I'm allergic to nuts"), turn("I live in Leeds")
    assert turn("Add a retry to the upload", "two") == ""
    context = turn("Suggest a restaurant for the team lunch", "two")
    assert "allergic to nuts" in context and "Leeds" in context
    assert "nuts" not in turn("Or a restaurant for dinner", "two") + turn("Find a restaurant for supper")


def test_a_session_starts_with_the_number_of_facts_to_review(call, tell, mind):
    call("POST /facts/propose", text="Releases go out on Fridays", sources=tell("We shipped on Friday again"))
    context = call("POST /hook/start", session="one")["context"]
    assert f"`edward facts review --mind {mind}`: 1." in context and "Fridays" not in context


def test_many_notes_stay_within_what_claude_code_shows(call, tell):
    tell(
        *(f"Rule {number}: {'keep the modules small and plain, ' * 30}" for number in range(30)),
        kind="decision",
    )
    start = call("POST /hook/start", session="one")
    assert len(start["context"]) < 10_000 and "Rule 29" in start["context"]
    assert "There are more notes" in start["context"]


def test_a_replaced_note_is_not_recalled_but_its_text_is_kept(call, cypher):
    old = call("POST /notes", text="Deploy with Heroku")
    new = call("POST /notes", text="Deploy with Fly.io", kind="gotcha", replaces=old["id"])
    assert new["replaced"] == "Deploy with Heroku"
    [node] = call("POST /recall", query="Heroku deploy")["nodes"]
    assert (node["text"], node["kind"]) == ("Deploy with Fly.io", "gotcha")
    assert cypher("MATCH (l:Line {mind: $mind}) RETURN l.earlier AS earlier") == [
        {"earlier": ["Deploy with Heroku"]}
    ]


def test_only_a_note_can_be_replaced(call, tell, texts):
    [said] = tell("I live in Leeds")
    assert "not of a note" in call("POST /notes", expect=400, text="I live in Oslo", replaces=said)["error"]
    call("POST /notes", expect=404, text="I live in Oslo", replaces="nothing")
    assert texts() == ["I live in Leeds"]


def test_a_note_outranks_an_assistants_chatter(call, tell):
    tell(*(f"I could install package {n} with the package manager." for n in range(20)), speaker="assistant")
    note = call("POST /notes", text="The package manager here is pnpm.")
    assert call("POST /recall", query="which package manager?")["nodes"][0]["id"] == note["id"]
