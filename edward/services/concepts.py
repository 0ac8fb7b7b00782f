"""Concepts: their neighbours, what follows them, where thought spreads from them, and editing them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from heapq import nlargest
from itertools import pairwise

from edward.config import Settings
from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import BadInput, Conflict, NotFound
from edward.language.languages import detect
from edward.language.names import name_key
from edward.language.tokens import learning_tokens
from edward.language.words import fold
from edward.memory.concepts import Concept, Concepts
from edward.memory.entities import Verdict
from edward.memory.fading import state_after
from edward.memory.scoped_concepts import ScopedConcepts
from edward.memory.specificity import Association, ranked
from edward.replies.concepts import ConceptList, ConceptReply, Found, Link, Neighbours, Predictions, Thoughts
from edward.replies.lines import vad_reply
from edward.requests.base import Read
from edward.requests.graph import AboutConcept, EditConcept, ListConcepts, Next, SplitConcept, Think
from edward.services.companions import company
from edward.services.highlights import Highlights
from edward.sleep.spreading import Pulls, choose, spread

CHOICES = 8
LINKS_A_STEP = 12
SPARE_LINKS = 60  # read beyond those wanted, since Neo4j orders them only roughly
MOMENTS_SHOWN = 3
LONGEST_STEP_WORDS = 6

Described = tuple[Concept, Verdict | None]


class ConceptService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def associations(self, request: AboutConcept) -> Neighbours:
        with self._engine.read(request, learned=True) as view:
            found = _find(view, request.concept)
        closest = self._closest(request, [name], request.k)[name] if (name := found["concept"]) else []
        links = (
            Link(concept=one.concept, strength=one.strength, count=one.times, core=one.core, lift=lift)
            for one, lift, _ in closest
        )
        return {**found, "associations": list(links)}

    def think(self, request: Think) -> Thoughts:
        with self._engine.read(request, learned=True) as view:
            found, highlights = _find(view, request.concept), Highlights(view, self._engine.settings)
            seeds, quotes, spoken_of = [], [], {}
            if start := found["concept"]:
                entity = highlights.entities.of(start)
                seeds = list(entity.concepts) if start in highlights.entities.by_concept else [start]
                words = highlights.words_for(entity.concepts)
                rows = highlights.main(entity.rows, MOMENTS_SHOWN)
                quotes = [highlights.quote(row, words if row in entity.mentions else ()) for row in rows]
                if entity.spoken:
                    # People seldom say their own name, so no synapse joins a speaker to their talk.
                    talk = company(highlights, entity, highlights.in_order(entity.rows), once=True)
                    spoken_of = {one.concepts[0]: one.score for one in talk[:LINKS_A_STEP]}

        def pulls_of(names: list[str]) -> Pulls:
            return {seeds[0]: spoken_of} if spoken_of and names == seeds else self._pulls(request, names)

        thoughts = spread(seeds, request.depth, pulls_of) if seeds else []
        return {
            **found,
            "thoughts": [
                {"concept": one.path[-1], "activation": one.activation, "path": list(one.path)}
                for one in choose(thoughts, request.k)
            ],
            "moments": quotes,
        }

    def predict(self, request: Next) -> Predictions:
        said = fold(request.words).split()
        endings = (" ".join(said[-size:]) for size in range(LONGEST_STEP_WORDS, 0, -1))
        tokens = learning_tokens(request.words, detect(request.words)) or said
        with self._engine.read(request, learned=True) as view:
            found = _find(view, next((end for end in endings if end in view.concepts.by_name), tokens[-1]))
            name, following = found["concept"], []
            if name and isinstance(view.concepts, ScopedConcepts):
                following = view.concepts.edges(name).successors[: request.k]
        if name and view.is_whole:
            following = view.store.concepts.successors(name, request.k)
        return {**found, "next": [{"concept": to, "probability": p, "count": n} for to, p, n in following]}

    def concepts(self, request: ListConcepts) -> ConceptList:
        start = fold(request.start or "")
        with self._engine.read(request, learned=True) as view:
            known = view.concepts.by_name
            names = [name for name in known if name.startswith(start)] or view.concepts.look_up(start).names
            names = nlargest(request.k, sorted(names), key=lambda name: (name == start, known[name].count))
            described = describe(Highlights(view, self._engine.settings), names)
        listed = concept_replies(view, described, self._engine.settings)
        return {"concepts": listed, "pending": view.pending, "revision": view.head.revision}

    def edit_concept(self, request: EditConcept) -> ConceptList:
        decided = request.model_dump(include={"importance", "state", "kind"}, exclude_none=True)
        decided = {field: None if value == "auto" else value for field, value in decided.items()}
        if request.rename and request.merge_into:
            raise BadInput("A Concept can be renamed or merged, not both at once.")
        if not (request.rename or request.merge_into or decided):
            raise BadInput(
                "Say what to change: the name, importance, state or kind, or a Concept to merge into."
            )
        self._engine.learn(request.mind)
        name = self._engine.write(request.mind, partial(_edit, request, decided))
        return self.concepts(ListConcepts(mind=request.mind, start=name, k=1))

    def split_concept(self, request: SplitConcept) -> ConceptList:
        self._engine.learn(request.mind)
        word = self._engine.write(request.mind, partial(_split, request.concept, self._engine.settings))
        return self.concepts(ListConcepts(mind=request.mind, start=word, k=1))

    def _closest(self, request: Read, names: list[str], limit: int) -> dict[str, list[Association]]:
        with self._engine.read(request) as view:
            scoped = view.concepts if isinstance(view.concepts, ScopedConcepts) else None
            synapses = {name: scoped.edges(name).synapses for name in names} if scoped else {}
        if not scoped:
            synapses = view.store.concepts.strongest(names, limit + SPARE_LINKS, view.lived)
        with self._engine.read(request) as view:
            return {name: ranked(name, synapses[name], view.concepts, view.size)[:limit] for name in names}

    def _pulls(self, request: Read, names: list[str]) -> Pulls:
        closest = self._closest(request, names, LINKS_A_STEP)
        pulls = {name: {one.synapse.concept: one.pull for one in closest[name]} for name in names}
        # A path was taught on purpose, so its next step pulls as hard as anything does, however long ago.
        with self._engine.read(request) as view:
            for name, theirs in pulls.items():
                paths = (row for row in view.concepts.rows(name) if view.timeline.lines[row].kind == "path")
                steps = (pair for taught in view.taught(paths) for pair in pairwise(taught.names))
                hardest = max(theirs.values(), default=1.0)
                theirs.update({following: hardest for step, following in steps if step == name})
        return pulls


def describe(highlights: Highlights, names: Iterable[str]) -> list[Described]:
    known, entities = highlights.view.concepts.by_name, highlights.entities
    return [(known[name], entities.verdict(name)) for name in names]


def concept_replies(view: View, described: Sequence[Described], settings: Settings) -> list[ConceptReply]:
    """Call it after reading: it asks Neo4j when each was last used."""
    used = view.store.concepts.last_used([concept.name for concept, _ in described])
    return [
        {
            "name": concept.name,
            "label": verdict.label if verdict else concept.name,
            "kind": verdict.kind if verdict else None,
            "count": concept.count,
            "vad": vad_reply(concept.vad),
            "importance": concept.importance,
            "state": concept.given_state or state_after(view.lived - used[concept.name], settings),
        }
        for concept, verdict in described
        if concept.name in used
    ]


def _find(view: View, phrase: str) -> Found:
    names, how = view.concepts.look_up(phrase, detect(phrase))
    rivals = len(names) > 1 and how != "inflected"
    return {
        "concept": names[0] if names and not rivals else None,
        "match": "ambiguous" if rivals else how,
        "choices": names[:CHOICES] if len(names) > 1 else [],
        "pending": view.pending,
        "revision": view.head.revision,
    }


def _edit(request: EditConcept, decided: Mapping[str, float | str | None], change: Change) -> str:
    concepts = change.view.concepts
    name = to = _exactly(concepts, request.concept)
    if request.merge_into:
        to = _exactly(concepts, request.merge_into)
    elif request.rename:
        to = " ".join(fold(request.rename).split())
        if (taken := concepts.aliases.get(to, to)) != name and concepts.rows(taken):
            raise Conflict(f"There is already a Concept {taken!r}; merge into it instead.")
    if to != name:
        change.alias(name, to)
    if decided:
        change.decide(to, decided)
    return to


def _split(phrase: str, settings: Settings, change: Change) -> str:
    view, word = change.view, " ".join(fold(phrase).split())
    word = word if view.concepts.is_mentioned(word) else name_key(word)
    entity = Highlights(view, settings).find_entities().by_concept.get(word)
    if view.concepts.meant_by(word) == word and not (entity and len(entity.concepts) > 1):
        if others := [other for other in view.concepts.words_of(word) if other != word]:
            raise BadInput(f"Say which word to split from {word!r}: {', '.join(others)}.")
        raise NotFound(f"{phrase!r} is not merged with anything.")
    change.split(word)
    return word


def _exactly(concepts: Concepts, word: str) -> str:
    """Only an exact name will do for a change."""
    names, how = concepts.look_up(word)
    if how != "exact":
        raise NotFound(f"There is no Concept {word!r}" + (f"; did you mean {names[0]!r}?" if names else "."))
    return names[0]
