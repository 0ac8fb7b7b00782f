"""Concepts, paths, regions and sleep."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from edward.model import PATH_STEP, EntityKind
from edward.replies.concepts import (
    ConceptList,
    Neighbours,
    PathList,
    PathReply,
    Predictions,
    RegionList,
    Slept,
    Thoughts,
)
from edward.replies.entities import EntityList, EntityPage
from edward.replies.explorer import Calendar, GraphReply, Overview, SpeakerList, States
from edward.replies.lines import LineList
from edward.requests.base import (
    Limit,
    Name,
    Offset,
    Operation,
    Query,
    Read,
    Request,
    Share,
)

STEP_CHARS = 100


class AboutConcept(Read):
    """The Concepts that go with one, first those that meet it most often beyond chance."""

    operation = Operation("GET /associations", "read", Neighbours, "associations(concept, k)")
    concept: Name
    k: Limit = 15


class Think(AboutConcept):
    """Spreads activation from a Concept, and gives the path to each that it reaches."""

    operation = Operation("GET /think", "read", Thoughts, "think(concept)")
    depth: Annotated[int, Field(ge=1, le=8)] = 2


class Next(Read):
    """What tends to follow the last Concept in some words."""

    operation = Operation("GET /next", "read", Predictions, "predict(words, k)")
    words: Name
    k: Limit = 10


class ListConcepts(Read):
    """Concepts, the commonest first."""

    operation = Operation("GET /concepts", "read", ConceptList, "concepts(start, k)")
    start: Name | None = None
    """Only names that begin so, or failing those, near spellings."""
    k: Limit = 30


class EditConcept(Request):
    """Renames a Concept, merges it into another, or gives it an importance, a state or a kind."""

    operation = Operation("POST /concepts/edit", "edit", ConceptList)
    concept: Name
    rename: Name | None = None
    """A name that no Concept has."""
    merge_into: Name | None = None
    importance: Share | None = None
    """0.5 is usual. It weighs the Concept in associations, and any other value keeps it from being pruned."""
    state: Literal["active", "inactive", "dormant", "forgotten", "auto"] | None = None
    """Holds until it is set to `auto`. A forgotten Concept is left out of associations."""
    kind: Literal[EntityKind, "auto"] | None = None
    """What it is the name of. It holds until it is set to `auto`."""


class SplitConcept(Request):
    """Undoes a merge or a rename of one word, or parts a name from the one that it was taken to stand for."""

    operation = Operation("POST /concepts/split", "edit", ConceptList)
    concept: Name
    """The word or alias that is to stand alone."""


class ListEntities(Read):
    """The people, pets, places and organisations, the most mentioned first."""

    operation = Operation("GET /entities", "read", EntityList, "entities(kind, k)")
    kind: EntityKind | None = None
    k: Limit = 100


class AboutEntity(Read):
    """A page on someone or something: who they are, what holds of them, and their main Moments."""

    operation = Operation("GET /entities/about", "read", EntityPage, "about(name)")
    name: Name
    """A name, an alias, or any other Concept."""


class DrawGraph(Read):
    """The most mentioned names, the most specific Concepts, and the clearest links between them."""

    operation = Operation("GET /graph", "read", GraphReply)
    limit: Limit = 240
    """How many Concepts to start from."""
    around: Annotated[list[Name], Field(max_length=50)] = Field(default_factory=list)
    """Concepts to add, each with its strongest neighbours."""


class LinesBehind(Read):
    """The lines that taught a Concept or a link, the latest first."""

    operation = Operation("GET /graph/lines", "read", LineList)
    concept: Annotated[list[Name], Field(min_length=1, max_length=2)]
    """One Concept, or the two ends of a link."""
    limit: Limit = 10
    offset: Offset = 0


class ShowOverview(Read):
    """How much a mind holds, and how its Moments felt over time."""

    operation = Operation("GET /overview", "read", Overview)


class ShowCalendar(Read):
    """The days of a year that have lines, with how many and how they felt."""

    operation = Operation("GET /calendar", "read", Calendar)
    year: Annotated[int, Field(ge=1, le=9999)] | None = None
    """The latest that has lines, by default."""


class ListSpeakers(Read):
    """The speakers, those with the most lines first."""

    operation = Operation("GET /speakers", "read", SpeakerList)
    k: Limit = 200


class CountStates(Read):
    """How many Concepts and Moments are in each state."""

    operation = Operation("GET /states", "read", States)


def _steps(text: str) -> str:
    steps = [" ".join(step.split()) for step in re.split(r"-+>|=>|→", text)]
    if len(steps) < 2 or not all(steps):
        raise ValueError('needs two or more steps, as in "Home -> Park -> Lake"')
    if max(map(len, steps)) > STEP_CHARS:
        raise ValueError(f"has a step of more than {STEP_CHARS} characters")
    return PATH_STEP.join(steps)


Steps = Annotated[Query, AfterValidator(_steps)]


class Learn(Request):
    """Stores a path. Telling one again reinforces it."""

    operation = Operation("POST /learn", "write", PathReply, "learn(steps)")
    steps: Steps
    """Such as `Home -> Park -> Lake`."""
    name: Name | None = None
    importance: Share | None = None


class ListPaths(Read):
    """The paths, the latest first."""

    operation = Operation("GET /paths", "read", PathList, "paths()")


class DeletePath(Request):
    """Deletes a path, and the Concepts that nothing else holds."""

    operation = Operation("POST /paths/delete", "delete", PathList)
    path: Name
    """Its id or its name."""


class EditPath(Request):
    """Changes a path's steps, name or importance."""

    operation = Operation("POST /paths/edit", "edit", PathReply)
    path: Name
    """Its id or its name."""
    steps: Steps | None = None
    name: Name | None = None
    importance: Share | None = None


class Sleep(Request):
    """Writes down fading, prunes, moves states, promotes what is often recalled, and finds regions."""

    operation = Operation("POST /consolidate", "edit", Slept, "sleep()", slow=True)
    dry_run: bool = False
    """Report what would change, and change nothing."""


class ListRegions(Read):
    """The communities of Concepts that the last sleep found, the largest first."""

    operation = Operation("GET /regions", "read", RegionList, "regions()")


class DeleteRegion(Request):
    """Takes a region off the list for good. Its Concepts and lines stay."""

    operation = Operation("POST /regions/delete", "edit", RegionList)
    region: Name
    """Its id or its name."""


class RenameRegion(Request):
    """Names a region. The name passes to its successor at each sleep."""

    operation = Operation("POST /regions/rename", "edit", RegionList)
    region: Name
    """Its id or its name."""
    name: Name
