"""Notes that follow from an agent's turns, and what the user does about them."""

import json

import pytest

from edward.recall.block import count_tokens

SHOP, BLOG = "/code/shop", "/code/blog"
BULLMQ = (
    "Which queue should we use for the emails?",
    "I recommend BullMQ for background jobs, since you already run Redis.",
    "ok, go with that",
    "Background jobs now run on BullMQ, with one worker.",
)
PG_BOSS = ("Rip out BullMQ and move to pg-boss", "Background jobs now run on pg-boss.")
PNPM = ("This repo is pnpm only.", "Understood.")
TRAILER = ("Fix the Zanzibar banner. For all my projects: never add Co-Authored-By to a commit.", "Noted.")


@pytest.fixture
def notes(call):
    return lambda **fields: call("GET /notes", **fields)["notes"]


@pytest.fixture
def start(call):
    return lambda project=SHOP: call("POST /hook/start", session="new", project=project)["context"]


def test_a_reversed_decision_gives_way_to_its_reversal(play, turn, start, notes):
    play(*BULLMQ), play(*PG_BOSS)
    new, old = notes(state="all")
    assert (old["state"], old["replaced_by"], new["state"]) == ("replaced", new["id"], "holds")
    for context in (turn("Add a background job for the receipts", "next", project=SHOP), start()):
        assert "pg-boss" in context and "I recommend BullMQ" not in context and "one worker" not in context


def test_when_unsure_both_decisions_are_given_the_later_first(play, turn):
    play("Let's keep the audit logs for 30 days", "Audit logs are now deleted after 30 days.")
    play("Legal wants the audit trail kept for a year", "Audit logs are now kept for 12 months.")
    context = turn("Why are audit logs deleted after 30 days?", "next", project=SHOP)
    assert context.index("for a year") < context.index("Let's keep")


def test_forgetting_a_turn_undoes_its_note(play, call, notes):
    play(*BULLMQ), play(*PG_BOSS)
    call("POST /forget", ids=[notes()[0]["id"]])
    assert [note["text"] for note in notes(state="all")] == [BULLMQ[1]]
    assert notes()[0]["state"] == "holds"


def test_a_rule_holds_in_its_project_unless_it_is_for_all(play, start, turn):
    play(*PNPM, *TRAILER)
    assert "pnpm only" in turn("add the zod package", "a", project=SHOP)
    assert "Co-Authored-By" in turn("commit this", "b", project=BLOG)
    assert "Co-Authored-By" in start(BLOG) and "pnpm" not in start(BLOG) and "Zanzibar" not in start(BLOG)


def test_a_second_yes_in_a_session_is_a_second_decision(play, notes):
    play(
        *("How do we validate?", "I recommend Zod for validation.", "yes", "Bodies are now checked by Zod."),
        *("And for dates?", "I suggest Luxon for dates.", "yes", "Dates are now parsed by Luxon."),
    )
    assert [note["text"] for note in notes()] == [
        "I suggest Luxon for dates.",
        "I recommend Zod for validation.",
    ]


def test_only_an_agents_turns_make_notes(tell, notes):
    tell("Never eat oysters again")
    assert notes() == []


def test_notes_are_seen_as_of_a_time(tell, notes):
    for day, exchange in [("2024-01-01", BULLMQ), ("2024-02-01", PG_BOSS)]:
        said = ({"text": text, "speaker": ("user", "assistant")[n % 2]} for n, text in enumerate(exchange))
        tell(*said, at=day, episode=day, project=SHOP)
    assert [(note["text"], note["state"]) for note in notes(at="2024-01-15")] == [(BULLMQ[1], "holds")]


def test_a_session_starts_where_the_last_one_stopped(play, start, turn):
    play(
        "Build the payment flow",
        "Charging a card works.\n\n## Still to do\n- the refund webhook\n- receipts",
        "thanks, bye",
        "Goodbye.",
    )
    play("What port does the dev server use?", "Port 5173.")
    play("Restyle the archive", "Restyled.", project=BLOG)
    for context in (start(), turn("where did we leave off?", "new", project=SHOP)):
        assert "dev server" in context and "the refund webhook" in context and "archive" not in context
    play("Do the rest", "The refund webhook and the receipts are in.")
    assert "Still to do" not in start()


def test_the_start_stays_within_its_budget_with_500_notes(play, tell, start):
    play(*PNPM, "Build the payment flow", "Still to do: the refund webhook.")
    tell(*(f"Service s{n} listens on port {8000 + n}" for n in range(500)), kind="decision", project=SHOP)
    context = start()
    assert count_tokens(context) <= 1500 and "There are more notes" in context
    assert "pnpm only" in context and "refund webhook" in context and "s499 " in context


def test_a_files_name_finds_the_turn_that_changed_it(turn):
    turn("Make the retries gentler", project=SHOP)
    turn("They back off now.", speaker="assistant", project=SHOP, files=["src/queue.ts"])
    assert "They back off now." in turn("why did we change queue.ts?", "two", project=SHOP)
    assert turn("why did we change cart.ts?", "three", project=BLOG) == ""


def test_an_edit_is_given_in_place_of_the_turn(play, call, notes, turn, texts):
    play(*PNPM), play(*PNPM)
    edited = call("POST /notes/edit", id=notes()[0]["id"], text="Install packages with Bun", everywhere=True)
    assert (edited["edited"], edited["project"]) == (True, None) and PNPM[0] in texts()
    for project in (SHOP, BLOG):
        context = turn("Is this repo pnpm only?", project, project=project)
        assert "with Bun" in context and PNPM[0] not in context


def test_a_retired_note_returns_when_said_again_and_a_dismissed_one_does_not(play, call, notes, turn):
    play(*PNPM)
    call("POST /notes/retire", id=notes()[0]["id"])
    assert notes() == [] and turn("Is this repo pnpm only?", "a", project=SHOP) == ""
    play(*PNPM)
    dismissed = call("POST /notes/dismiss", id=notes()[0]["id"])
    play("this repo is PNPM only!", "Understood.")
    assert notes() == [] and [note["id"] for note in notes(state="dismissed")] == [dismissed["id"]]
    call("POST /notes/restore", id=dismissed["id"])
    assert len(notes()) == 1
    call("POST /notes/retire", expect=404, id="nothing")


def test_corrections_survive_an_export_and_a_rebuild(play, call, notes, edward, mind, tmp_path):
    play(*PNPM, *TRAILER)
    trailer, pnpm = notes()
    call("POST /notes/dismiss", id=pnpm["id"]), call("POST /notes/edit", id=trailer["id"], text="No trailers")
    before, copy = notes(state="all"), f"{mind}-copy"
    edward("export", tmp_path / "mind"), edward("restore", tmp_path / "mind", "--mind", copy)
    edward("rebuild", "--mind", copy)
    assert notes(state="all", mind=copy) == before
    assert [(note["text"], note["state"]) for note in before] == [
        ("No trailers", "holds"),
        (PNPM[0], "dismissed"),
    ]


def test_remember_stores_a_repeat_once_and_names_what_it_may_contradict(call, texts):
    first = call("POST /notes", text="We deploy the API to Heroku.", project=SHOP)
    call("POST /notes", text="Prices are stored in cents.", project=SHOP)
    again = call("POST /notes", text="we deploy the API to  Heroku", project=SHOP)
    assert (again["id"], again["duplicate"], len(texts())) == (first["id"], True, 2)
    other = call("POST /notes", text="We deploy the API to Fly.io.", project=SHOP)
    assert [note["id"] for note in other["may_contradict"]] == [first["id"]]


def test_an_agent_can_replace_a_note_that_was_noticed(play, call, notes):
    play(*PNPM)
    noted = call("POST /notes", text="Use Bun here", replaces=notes()[0]["id"], project=SHOP)
    assert noted["replaced"] == PNPM[0] and [note["text"] for note in notes()] == ["Use Bun here"]


def test_a_project_is_found_by_its_folders_name(play, call, edward):
    play(*PNPM), play("Never use tabs here", "OK.", project=BLOG)
    assert "pnpm only" in (shown := edward("notes", "--project", "shop", "--kind", "rule").stdout)
    assert "tabs" not in shown
    assert json.loads(edward("recall", "pnpm", "--project", "shop", "--json").stdout)["nodes"]
    play("Hello", "Hello.", project="/old/shop")
    assert "/code/shop, /old/shop" in call("GET /notes", expect=400, project="shop")["error"]
