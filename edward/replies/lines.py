"""Replies about lines, and what happened when they came in."""

from typing import Any, NotRequired

from typing_extensions import TypedDict


class VadReply(TypedDict):
    valence: float
    arousal: float
    dominance: float


def vad_reply(vad: tuple[float, float, float]) -> VadReply:
    return {"valence": vad[0], "arousal": vad[1], "dominance": vad[2]}


class LineReply(TypedDict):
    id: str
    text: str
    speaker: str
    at: str | None
    moment: str
    vad: VadReply
    kind: str
    project: str | None
    pinned: bool
    metadata: dict[str, Any]


class Captured(TypedDict):
    stored: int
    duplicates: int
    ids: list[str]
    mood: VadReply
    revision: int
    forgotten: NotRequired[list[str]]
    """Ids that were not stored, because they were forgotten before."""
    skipped: NotRequired[int]
    """Messages in which neither the user nor the assistant said anything. They have no id."""
    revised: NotRequired[list[str]]
    conflicts: NotRequired[list[str]]
    """In an import, ids that are known with other text, and were not stored."""


class Status(TypedDict):
    mind: str
    lines: int
    pending: int
    """Lines that the graph has not learned."""
    unread: int
    """Lines that wait to be derived anew, after an upgrade or in a rebuild."""
    moments: int
    concepts: int
    synapses: int
    chain_next: int
    revision: int
    mood: VadReply
    working_memory: list[str]
    active_moments: list[str]


class DaemonStatus(Status):
    pids: dict[str, int | None]
    backup_age: float | None
    """Seconds since the last backup."""


class SynapseChange(TypedDict):
    source: str
    target: str
    strength: float
    count: int
    core: bool
    promoted: bool


class ChainChange(TypedDict):
    source: str
    target: str
    count: int
    probability: float


class BundleReply(TypedDict):
    concepts: list[str]
    neighbours: dict[str, float]
    predicted: dict[str, float]
    moments: list[str]


class Ingested(TypedDict):
    id: str
    seq: int
    text: str
    tokens: list[str]
    bundle: BundleReply
    vad: dict[str, VadReply | None]
    """`own`, `bundle`, `blended`, `prior`, `effective` and `moment`."""
    moved_mood: bool
    salience: float
    gain: float
    moment: str
    became_memory: bool


class Snapshot(TypedDict):
    revision: int
    pending: int
    last: Ingested | None
    synapses: list[SynapseChange]
    chain_next: list[ChainChange]


class LineList(TypedDict):
    lines: list[LineReply]
    total: int
    revision: int


class MomentReply(TypedDict):
    id: str
    start: str | None
    end: str | None
    size: int
    speakers: list[str]
    title: str
    """Its most telling sentence."""
    opening: str
    concepts: list[str]
    vad: VadReply
    salience: float
    state: str
    memory: bool
    pinned: bool
    recall_context: str


class MomentList(TypedDict):
    moments: list[MomentReply]
    total: int
    revision: int


class Forgotten(TypedDict):
    forgotten: int
    matched: int
    lines: list[LineReply]
    """Without `confirm`, the first of the lines that would be forgotten."""
    unknown: list[str]
    """Ids that name no line."""
    replies: list[str]
    """The ids of an assistant's replies to those lines. They stay, and may repeat what was forgotten."""
    up_to: int
    """Send this with `confirm`, and no line that came after this reply is forgotten."""
