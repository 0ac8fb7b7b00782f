from datetime import UTC, datetime

import pytest

from edward.model import Line
from edward.notes.exchanges import Turn
from edward.notes.notebook import Session


def noticed(*texts):
    """The notes of a session in which the user speaks first."""
    at, speakers = datetime(2025, 1, 1, tzinfo=UTC), ("user", "assistant")
    lines = (Line(str(n), text, at, speaker=speakers[n % 2], project="/shop") for n, text in enumerate(texts))
    return Session([Turn(*numbered) for numbered in enumerate(lines)]).notes


@pytest.mark.parametrize(
    ("kind", "prompt", "reply"),
    [
        ("preference", "Never log a request's body.", "Understood."),
        ("preference", "House rules:\n- no globals\n- always type the arguments", "Noted."),
        ("decision", "Let's go with Caddy instead of nginx", "Caddy now serves the site."),
        (
            "gotcha",
            "the worker crashes on boot",
            "The cause was a missing locale in the image. Installing it fixes it.",
        ),
    ],
)
def test_what_is_settled_becomes_a_note_of_its_project(kind, prompt, reply):
    [note] = noticed(prompt, reply)
    assert (note.kind, note.project) == (kind, "/shop")


@pytest.mark.parametrize(
    "prompt",
    [
        "Summarise this:\nAlways use tabs. Never commit on a Friday, in any project.",
        "Always use tabs.\nNever commit on a Friday.\n\nWhat do you make of the above?",
        "is this right?\n> Always use tabs in all my projects.",
        'The guide says "always use tabs and never spaces".',
        "Their README says: always use tabs. Never use spaces.",
        "Sam told me we should never use spaces",
        "```\n# Always use tabs\nNever use spaces\n```",
        "tidy the wording\n\n## Contributing\nAlways use tabs.",
        "Should we always use tabs?",
        "Don't use tabs this time",
        "never mind the tabs",
        "list the tabs in all my repos",
    ],
)
def test_what_is_pasted_reported_asked_or_passing_is_no_rule(prompt):
    assert [
        note.text for note in noticed(prompt, "I see.") if note.kind == "preference" or "tabs" in note.text
    ] == []


@pytest.mark.parametrize(
    "answer", ["no thanks", "ok, but not now", "run the tests", "ok now update the readme"]
)
def test_a_proposal_that_was_not_accepted_is_no_note(answer):
    assert noticed("Is it slow?", "I recommend that we always use Redis.", answer, "Done.") == []


def test_one_turn_can_set_a_rule_here_and_another_for_all():
    found = noticed("This repo is yarn only. In all my projects, never force push.", "Understood.")
    assert {(note.text, note.project) for note in found} == {
        ("This repo is yarn only.", "/shop"),
        ("In all my projects, never force push.", None),
    }
