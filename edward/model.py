"""The values that every part of Edward shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

USER = "user"
ASSISTANT = "assistant"
PATH_STEP = " -> "

EntityKind = Literal["person", "pet", "place", "organisation", "other"]
Precision = Literal["exact", "day", "unknown"]
Kind = Literal["said", "path", "decision", "preference", "gotcha"]
State = Literal["active", "inactive", "dormant", "forgotten"]
Slot = Literal[
    "name", "age", "city", "home", "rent", "work", "role", "car", "diet", "allergy", "medication", "code",
    "favourite", "like", "dislike", "statement",
]  # fmt: skip
Status = Literal["set", "retracted", "proposed", "accepted", "rejected", "replaced"]
UNREAD = "?"
FIRST_VERSIONS = (1,) * 6  # of what was stored before derived data carried its versions


class Vad(NamedTuple):
    """Valence, arousal and dominance, each from 0 to 1."""

    valence: float = 0.5
    arousal: float = 0.5
    dominance: float = 0.5

    def toward(self, other: "Vad", share: float) -> "Vad":
        (v, a, d), (to_v, to_a, to_d) = self, other
        return Vad(v + (to_v - v) * share, a + (to_a - a) * share, d + (to_d - d) * share)


NEUTRAL = Vad()


class Span(NamedTuple):
    """Calendar days, both ends included, and the words that named them."""

    first: date
    last: date
    phrase: str = ""


class Named(NamedTuple):
    """A name in a line, and what that line alone suggests of it."""

    written: str
    kind: EntityKind
    sure: int  # that it is a name, in percent
    kind_sure: int  # that it is of this kind, in percent
    same_as: str = ""  # the Concept of the name before it, as in "Oyelaran, known as Oye"


class Mood(NamedTuple):
    """A VAD, and the time in epoch seconds at which it held."""

    vad: Vad = NEUTRAL
    at: float = 0.0


@dataclass(frozen=True, slots=True)
class Reading:
    """All that is derived from one line alone. It is stored, so that loading a mind reads no text again."""

    language: str = "en"
    vad: Vad = NEUTRAL
    tokens: tuple[str, ...] = ()  # what the line teaches, in order; empty when it teaches nothing
    names: tuple[Named, ...] = ()  # those of its tokens that look like names
    dates: tuple[Span, ...] = ()  # the days it speaks of, resolved from when it was said
    vectors: bytes = b""  # one for each piece of the text
    terms: bytes = b""  # search terms, packed
    marks: int = 0  # bits that describe its form, for the ranker
    claims: str = ""  # what a model read from it for the profile, packed; UNREAD until one has
    versions: tuple[int, ...] = FIRST_VERSIONS  # of the code that derived it; see ingest/versions.py


@dataclass(frozen=True, slots=True)
class Line:
    """One event, word for word."""

    id: str
    text: str
    at: datetime  # with a fixed offset; midnight for a day; the time it was stored when unknown
    precision: Precision = "exact"
    speaker: str = USER
    episode: str | None = None
    project: str | None = None
    source: str = "capture"
    kind: Kind = "said"
    metadata: Mapping[str, Any] = field(default_factory=dict)
    given_vad: Vad | None = None
    import_id: str | None = None
    earlier: tuple[str, ...] = ()  # texts that a later import of the same entry replaced
    pinned: bool = False
    uses: int = 0  # how often recall has returned it
    reading: Reading = Reading()
    seq: int = 0  # order of arrival in its mind, from 1
    first_seq: int = 0  # its seq before any edit, which orders lines that share a time
    lived: float = 0.0  # the lived clock on arrival, in days
    salience: float = 0.0
    felt: Vad = NEUTRAL  # its share in its Moment's VAD

    @property
    def vad(self) -> Vad:
        return self.given_vad or self.reading.vad

    @property
    def times(self) -> int:
        """How often it teaches: a path does so once for each time that it was told."""
        return int(self.metadata["times"]) if self.kind == "path" else 1

    @property
    def stream(self) -> str:
        """Lines can share a Moment only within one stream."""
        stream = f"episode {self.episode}" if self.episode else f"source {self.source}"
        return f"undated {stream}" if self.precision == "unknown" else stream

    @property
    def when(self) -> str | None:
        """Its time in ISO 8601, as exactly as it is known."""
        if self.precision == "unknown":
            return None
        return self.at.date().isoformat() if self.precision == "day" else self.at.isoformat()


def is_chatter(line: Line) -> bool:
    """Whether `line` is an assistant's talk. A note that an assistant leaves is not."""
    return line.speaker == ASSISTANT and line.kind == "said"


@dataclass(frozen=True, slots=True)
class Head:
    """What a mind's own node holds. A mind that does not exist has no uid and revision 0."""

    name: str
    uid: str = ""
    revision: int = 0
    erased: int = 0  # the last revision that deleted a line or renamed a Concept
    lost: int = 0  # the last revision that deleted a user's text
    authored: int = 0  # the last revision that changed an authored Fact
    seq: int = 0  # of its newest line
    lived: float = 0.0  # the lived clock at the last live line, in days
    lived_at: float | None = None  # when that line came, in epoch seconds
    mood: Mood = field(default_factory=Mood)
    me: tuple[str, ...] = ()  # the user's names in imported chats
    moment_gap: float = 0.0  # 0 while a rebuild regroups its Moments
    model: str = ""  # what its vectors came from; empty while they are of two models
    rebuilding: float = 0.0  # when an unfinished rebuild last made progress, in epoch seconds
    rebuilt: int = 0  # the revision that finished the last rebuild
    versions: tuple[int, ...] = FIRST_VERSIONS  # of the code that derived its graph, Moments and Facts
    secret: str = field(default="", repr=False)  # keys the hashes of forgotten ids

    @property
    def refuses_writes(self) -> bool:
        """True while a rebuild changes its embedding model or the gap between its Moments."""
        return bool(self.rebuilding) and not (self.model and self.moment_gap)

    def is_me(self, speaker: str) -> bool:
        return speaker.casefold() in (USER, *(name.casefold() for name in self.me))


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a mind's graph has got."""

    learned: int = 0  # the seq of the last line learned
    version: int = 0  # raised by each change to the graph
    dropped: int = 0  # the last version that deleted a Concept
    unsettled: bool = False  # some Concept's probabilities and top lists are out of date
    wiping: bool = False  # the graph is being emptied, to be learned again


@dataclass(frozen=True, slots=True)
class Ruling:
    """An authored Fact: one that someone set, retracted, proposed, accepted or rejected."""

    id: str
    slot: Slot
    value: str
    status: Status
    at: datetime
    sources: tuple[str, ...] = ()  # line ids
    by: str | None = None
    replaces: str | None = None  # the accepted statement that this one rewords
    withdraws: bool = False  # it proposes to withdraw that statement
    label: str = ""
    owner: str = ""
    made: float = 0.0  # when it was decided, in epoch seconds; `at` is when it takes effect


@dataclass(frozen=True, slots=True)
class Region:
    """A community of Concepts."""

    id: str
    words: list[str]  # the most specific first
    given_name: str | None = None
    deleted: bool = False  # kept, so that the next sleep does not bring it back

    @property
    def name(self) -> str:
        return self.given_name or ", ".join(self.words[:3])

    @property
    def is_authored(self) -> bool:
        return self.deleted or self.given_name is not None


@dataclass(frozen=True, slots=True)
class Erasure:
    """A user's text that one transaction deletes."""

    head: Head  # with the revision of that transaction
    lines: Sequence[Line] = ()
    edited: Sequence[Line] = ()  # what took the place of some of them
    hashes: Sequence[str] = ()  # left behind, to keep them from coming back
    whole_mind: bool = False
