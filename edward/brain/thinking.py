"""Looking at Concepts: their neighbours, what follows them, and where thought spreads from them."""

from functools import partial
from heapq import nlargest
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from edward.brain.core import Core
from edward.brain.mind import Mind
from edward.brain.requests import Limit, Name, Request
from edward.brain.showing import vad_reply
from edward.language.languages import detect
from edward.language.tokens import learning_tokens
from edward.language.words import fold
from edward.memory.fading import fading_parameters, state_after
from edward.replies.concepts import ConceptList, Found, Neighbours, Predictions, Thoughts
from edward.sleep.spreading import Pulls, choose, spread

CHOICES = 8
LINKS_A_STEP = 12
DAMPING = 0.7  # how much a neighbour's commonness counts against it
LONGEST_STEP_WORDS = 6


class AboutConcept(Request):
    concept: Name
    k: Limit = 15


class Think(AboutConcept):
    depth: Annotated[int, Field(ge=1, le=8)] = 2


class Next(Request):
    words: Name
    k: Limit = 10


class ListConcepts(Request):
    start: Name | None = None
    """Only names that begin so, or failing those, near spellings."""
    k: Limit = 30


class Thinking(Core):
    def associations(self, request: AboutConcept) -> Neighbours:
        """A Concept's strongest neighbours."""
        mind = self.learned(request.mind)
        found = find_concept(mind, request.concept)
        links = self.links(mind, [found["concept"]], request.k).popitem()[1] if found["concept"] else []
        for link in links:
            del link["pull"]
        return {**found, "associations": links}

    def think(self, request: Think) -> Thoughts:
        """Spreads activation from a Concept, and gives the path to each that it reaches."""
        mind = self.learned(request.mind)
        found = find_concept(mind, request.concept)
        thoughts = (
            spread([found["concept"]], request.depth, partial(self._pulls, mind)) if found["concept"] else []
        )
        best = choose(thoughts, request.k)
        return {
            **found,
            "thoughts": [
                {"concept": one.path[-1], "activation": one.activation, "path": list(one.path)}
                for one in best
            ],
        }

    def predict(self, request: Next) -> Predictions:
        """What tends to follow the last Concept in some words."""
        mind = self.learned(request.mind)
        said = fold(request.words).split()
        endings = (" ".join(said[-size:]) for size in range(LONGEST_STEP_WORDS, 0, -1))
        tokens = learning_tokens(request.words, detect(request.words)) or said
        found = find_concept(mind, next((end for end in endings if end in mind.concepts.by_name), tokens[-1]))
        rows = self.graph.run("concepts/next", mind=mind.uid, name=found["concept"], limit=request.k)
        return {
            **found,
            "next": [{"concept": name, "probability": odds, "count": count} for name, odds, count in rows],
        }

    def concepts(self, request: ListConcepts) -> ConceptList:
        """Concepts, the commonest first."""
        mind, start = self.learned(request.mind), fold(request.start or "")
        with mind.lock:
            known = mind.concepts.by_name
            names = [name for name in known if name.startswith(start)] or mind.concepts.look_up(start).names
            names = nlargest(request.k, sorted(names), key=lambda name: (name == start, known[name].count))
            concepts = [known[name] for name in names]
        lived = self.lived(mind)
        heard = {
            row["name"]: row["lived"] for row in self.graph.run("concepts/lived", mind=mind.uid, names=names)
        }
        return {
            "concepts": [
                {
                    "name": concept.name,
                    "count": concept.count,
                    "vad": vad_reply(concept.vad),
                    "importance": concept.importance,
                    "state": concept.given_state or state_after(lived - heard[concept.name], self.settings),
                }
                for concept in concepts
                if concept.name in heard
            ],
            "pending": mind.pending,
            "revision": mind.head.revision,
        }

    def links(self, mind: Mind, names: list[str], limit: int, damping: float = 0.0) -> dict[str, list[Any]]:
        """Each Concept's best synapses, with their strength now."""
        rows = self.graph.run(
            "concepts/links",
            mind=mind.uid,
            names=names,
            limit=limit,
            damping=damping,
            lived=self.lived(mind),
            **fading_parameters(self.settings),
        )
        return {name: [] for name in names} | {row["name"]: row["links"] for row in rows}

    def _pulls(self, mind: Mind, names: list[str]) -> Pulls:
        links = self.links(mind, names, LINKS_A_STEP, DAMPING)
        pulls = {name: {link["concept"]: link["pull"] for link in links[name]} for name in names}
        # A path was taught on purpose, so its next step pulls as hard as anything does, however long ago.
        with mind.lock:
            for name, theirs in pulls.items():
                paths = (row for row in mind.concepts.rows(name) if mind.timeline.lines[row].kind == "path")
                steps = (pair for taught in mind.taught(paths) for pair in pairwise(taught.names))
                hardest = max(theirs.values(), default=1.0)
                theirs.update({following: hardest for step, following in steps if step == name})
        return pulls


def find_concept(mind: Mind, phrase: str) -> Found:
    with mind.lock:
        names, how = mind.concepts.look_up(phrase, detect(phrase))
    rivals = len(names) > 1 and how != "inflected"
    return {
        "concept": names[0] if names and not rivals else None,
        "match": "ambiguous" if rivals else how,
        "choices": names[:CHOICES] if len(names) > 1 else [],
        "pending": mind.pending,
        "revision": mind.head.revision,
    }
