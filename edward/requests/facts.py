"""The profile, curated facts and mood."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from edward import limits
from edward.model import Status
from edward.replies.facts import AuthoredFacts, Curated, FactFiles, ProfileReply, Proposals
from edward.replies.mood import MoodReply
from edward.requests.base import IsoTime, Name, Operation, Period, Read, Request

STATEMENT_CHARS = 1_000
MOST_SOURCES = 50
MOST_WAITING = 1_000
_OTHER_NAMES = {"allergies": "allergy", "likes": "like", "dislikes": "dislike", "job": "work"}
_OTHER_NAMES |= {"address": "home", "favorite": "favourite"}


def _slot_named(name: object) -> object:
    return _OTHER_NAMES.get(name.lower(), name.lower()) if isinstance(name, str) else name


def _one_row(text: str) -> str:
    if not (row := " ".join(text.split())):
        raise ValueError("is empty")
    return row


ProfileSlot = Annotated[
    Literal[
        "name", "age", "city", "home", "rent", "work", "role", "car", "diet", "allergy", "medication", "code",
        "favourite", "like", "dislike",
    ],
    BeforeValidator(_slot_named),
]  # fmt: skip


Value = Annotated[
    str,
    StringConstraints(max_length=200),
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
    AfterValidator(_one_row),
]


Ids = Annotated[list[Name], Field(max_length=MOST_WAITING)]


class ShowProfile(Read):
    """The Facts about the user that hold now, or `at` a time, with the lines that tell them."""

    operation = Operation("GET /profile", "read", ProfileReply, "profile()")
    history: bool = False
    """Also the Facts that had ended."""
    everyone: bool = False
    """Also the Facts about other people."""


class SetFact(Request):
    """Sets a slot, whatever the lines have said so far. Replies with what the slot then holds."""

    operation = Operation("POST /profile/set", "edit", ProfileReply)
    slot: ProfileSlot
    value: Value
    label: Value | None = None
    """Which role, code or favourite: `manager`, `locker code`, `film`."""
    owner: Value | None = None
    """Whose Fact it is, if not the user's."""
    at: IsoTime | None = None
    """When it began to hold. Now, by default."""


class RetractFact(Request):
    """Ends a Fact, or takes back one that was just set. Replies with what the slot then holds."""

    operation = Operation("POST /profile/retract", "edit", ProfileReply)
    slot: ProfileSlot
    value: Name | None = None
    """Needed when the slot holds several."""
    label: Value | None = None
    owner: Value | None = None
    at: IsoTime | None = None
    """When it stopped holding. Now, by default."""


class Propose(Request):
    """Proposes a statement for the user to review. It is unused until it is accepted."""

    operation = Operation("POST /facts/propose", "write", Proposals, "propose(text, sources)")
    text: Annotated[str, StringConstraints(max_length=STATEMENT_CHARS), AfterValidator(_one_row)]
    """One statement that stands alone."""
    sources: Annotated[list[Name], Field(min_length=1, max_length=MOST_SOURCES)]
    """The ids of the lines that justify it."""
    by: Name = "agent"


class ListFacts(Read):
    """The facts that someone proposed, accepted, set or retracted, oldest first."""

    operation = Operation("GET /facts", "read", AuthoredFacts, "facts(status)")
    status: Status | None = None
    """By default, all but the rejected and the replaced."""


class Review(Request):
    """Accepts and rejects statements, all or none."""

    operation = Operation("POST /facts/review", "edit", AuthoredFacts, "review()")
    accept: Ids = Field(default_factory=list)
    reject: Ids = Field(default_factory=list)
    """Proposals to turn down, or accepted facts to stop using."""


class DeleteFacts(Request):
    """Deletes authored facts, and replies with them. Their lines stay."""

    operation = Operation("POST /facts/delete", "delete", AuthoredFacts)
    ids: Annotated[Ids, Field(min_length=1)]


class ExportFacts(Request):
    """The accepted facts, as Markdown."""

    operation = Operation("GET /facts/export", "export", FactFiles)


class ImportFacts(Request):
    """Takes what was added, reworded or removed in exported Markdown as proposals."""

    operation = Operation("POST /facts/import", "edit", Proposals)
    files: Annotated[dict[Name, Annotated[str, Field(max_length=limits.LINE_CHARS)]], Field(max_length=1000)]
    """Markdown, by file name."""
    dry_run: bool = False


class Curate(Request):
    """Shows the language model the latest lines that justify no fact yet, and proposes what it finds."""

    operation = Operation("POST /curate", "edit", Curated, slow=True)
    lines: Annotated[int, Field(ge=1, le=100)] = 40
    """The most lines to show the language model."""
    before: int | None = None
    """From the last reply, to go on with earlier lines."""


class ShowMood(Period, Read):
    """The mood now, the user's mood by day, and the Moments behind its highs and lows."""

    operation = Operation("GET /mood", "read", MoodReply, "mood()")
    about: Name | None = None
    """Only lines that hold this Concept."""
    points: Annotated[int, Field(ge=1, le=2000)] = 400
    """The most points in `series`. Over a longer time, each covers several days."""
