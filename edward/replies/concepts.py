"""Replies about Concepts, regions, paths and sleep."""

from typing import Literal

from typing_extensions import TypedDict

from edward.model import EntityKind
from edward.replies.entities import Quote
from edward.replies.lines import VadReply


class Found(TypedDict):
    """Which Concept a word was taken for. With close rivals none is picked, and `choices` offers them."""

    concept: str | None
    match: Literal["exact", "inflected", "part", "near", "ambiguous", "none"]
    choices: list[str]
    pending: int
    revision: int


class Link(TypedDict):
    concept: str
    strength: float
    count: int
    core: bool
    lift: float
    """How many times more often than chance the two meet."""


class Neighbours(Found):
    associations: list[Link]


class ThoughtReply(TypedDict):
    concept: str
    activation: float
    path: list[str]


class Thoughts(Found):
    thoughts: list[ThoughtReply]
    moments: list[Quote]
    """From the Concept's main Moments, in order of time."""


class Prediction(TypedDict):
    concept: str
    probability: float
    count: int


class Predictions(Found):
    next: list[Prediction]


class ConceptReply(TypedDict):
    name: str
    label: str
    """The name with its capitals, if it is someone's or something's."""
    kind: EntityKind | None
    count: int
    vad: VadReply
    importance: float
    state: str


class ConceptList(TypedDict):
    concepts: list[ConceptReply]
    pending: int
    revision: int


class RegionReply(TypedDict):
    id: str
    name: str
    named: bool
    """Whether the user gave the name."""
    size: int
    words: list[str]


class RegionList(TypedDict):
    regions: list[RegionReply]
    revision: int


class PathReply(TypedDict):
    id: str
    name: str | None
    steps: list[str]
    importance: float
    times: int
    at: str | None


class PathList(TypedDict):
    paths: list[PathReply]
    revision: int


class Slept(TypedDict):
    dry_run: bool
    synapses_faded: int
    synapses_scaled_down: int
    synapses_pruned: int
    concepts_pruned: int
    concepts_moved: dict[str, int]
    """How many reached each state."""
    moments_moved: dict[str, int]
    moments_promoted: int
    regions: int
    pending: int
    revision: int
