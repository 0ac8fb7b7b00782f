"""Replies that feed the explorer page."""

from typing import Literal

from typing_extensions import TypedDict

from edward.replies.concepts import ConceptReply


class GraphNode(ConceptReply):
    region: str | None


class GraphEdge(TypedDict):
    source: str
    target: str
    kind: Literal["synapse", "core", "next"]
    strength: float
    """A synapse's strength now, or the probability of a CHAIN_NEXT."""


class GraphRegion(TypedDict):
    id: str
    name: str


class GraphReply(TypedDict):
    nodes: list[GraphNode]
    """The most mentioned names first, then the most specific."""
    edges: list[GraphEdge]
    regions: list[GraphRegion]
    """The largest first."""
    concepts: int
    """How many the mind has in all."""
    pending: int
    revision: int


class Stretch(TypedDict):
    """The Moments that began in some days, both included."""

    first: str
    last: str
    lines: int
    valence: float


class Overview(TypedDict):
    lines: int
    moments: int
    concepts: int
    stretches: list[Stretch]
    pending: int
    revision: int


class CalendarDay(TypedDict):
    day: str
    lines: int
    valence: float
    """The mean of the user's own lines, or of all if the user said none."""


class Calendar(TypedDict):
    year: int
    years: list[int]
    """All that have lines, in order."""
    days: list[CalendarDay]
    revision: int


class Speaker(TypedDict):
    name: str
    lines: int
    me: bool
    """Whether it is one of the user's names."""


class SpeakerList(TypedDict):
    speakers: list[Speaker]
    revision: int


class States(TypedDict):
    concepts: dict[str, int]
    """How many are in each state."""
    moments: dict[str, int]
    memories: int
    revision: int


class SignInCode(TypedDict):
    code: str
    seconds: int
    """How long it can be used for."""


class SignedIn(TypedDict):
    token: str


class Access(TypedDict):
    actions: list[str]
    minds: list[str] | None
    """The minds that the token is limited to, if it is."""
