"""Finding lines."""

from itertools import compress
from typing import Annotated

from pydantic import Field

from edward import limits
from edward.brain.mind import Mind
from edward.brain.profiling import leading_facts
from edward.brain.reinforcing import Reinforcing
from edward.brain.requests import IsoTime, Name, Period, Query, asked_at
from edward.brain.showing import line_reply
from edward.memory.filters import Filters
from edward.memory.timeline import Timeline
from edward.model import Span
from edward.recall.block import render
from edward.recall.embedding import embed_query
from edward.recall.excerpt import excerpt
from edward.recall.search import Hit, Search, search
from edward.replies.recall import DateReply, Node, Recalled, Understood

_LEAST_SHARE = 0.05
_HITS_FOR_FACTS = 3
_EXCERPT_CHARS = 400


class Scope(Period):
    """Which lines a request is about."""

    speaker: Name | None = None
    project: Name | None = None
    """That project's lines, and those with no project."""
    at: IsoTime | None = None
    """The time of asking. Later lines are not seen."""
    without_episode: Name | None = None
    """An episode to leave out, such as the conversation that is asking."""


class Recall(Scope):
    query: Query
    k: Annotated[int, Field(ge=1, le=limits.RECALL_LINES)] = 10
    budget: Annotated[int, Field(ge=0, le=limits.LINE_CHARS)] | None = None
    """The most tokens in `block`. It does not bound `nodes`."""
    reinforce: bool = True
    explain: bool = False


class Recalling(Reinforcing):
    def recall(self, request: Recall) -> Recalled:
        """The lines that best match a query, a block that quotes them, and what the mind associates."""
        budget = self.settings.RECALL_BUDGET if request.budget is None else request.budget
        with self.reading(request.mind) as mind:
            found, associations = self.reader.embedder.cores.both(
                lambda: self.find(mind, request.query, request, request.k, explain=request.explain),
                lambda: self.associate(mind, request.query),
            )
            recalled = [hit.line.id for hit in found.hits[:_HITS_FOR_FACTS] if hit.is_relevant]
            at = asked_at(request.at) if request.at else None
            facts = leading_facts(mind, request.query, at, request.project, recalled)
            block = render(mind.timeline, found, budget, facts)
            reply: Recalled = {
                "block": block.text,
                "tokens": block.tokens,
                "revision": mind.head.revision,
                "nodes": [node_reply(mind.timeline, found, hit) for hit in found.hits],
                "associations": [
                    {"concept": name, "strength": strength, "via": seed}
                    for name, strength, seed in associations.links
                ],
                "facts": facts,
                "spellings": found.query.spellings,
            }
        if request.explain:
            reply["understood"] = _understood(found)
        if request.reinforce:
            self.reinforce(mind, [hit.line.id for hit in found.hits if hit.is_relevant], associations)
        return reply

    def find(self, mind: Mind, query: str, scope: Scope, k: int, *, explain: bool = False) -> Search:
        """The best `k` lines within `scope`. Call it while reading."""
        self.check_model(mind)
        embedded = embed_query(self.reader.embedder, query)
        return search(mind.index, embedded, self.filters(mind, scope), k, explain=explain)

    def filters(self, mind: Mind, scope: Scope) -> Filters:
        at = asked_at(scope.at) if scope.at else None
        now = at or self.now()
        since, until = scope.bounds(now)
        return Filters(
            scope.speaker, scope.project, since, until, at, scope.without_episode, now, mind.head.me
        )


def node_reply(timeline: Timeline, found: Search, hit: Hit) -> Node:
    node: Node = {
        **line_reply(timeline, hit.row),  # type: ignore[typeddict-item]
        "score": round(hit.score, 6),
        "cosine": round(hit.cosine, 3),
        "matched": round(hit.matched, 3),
        "dates": [_date_reply(span) for span in hit.line.reading.dates],
    }
    if len(hit.line.text) > _EXCERPT_CHARS:
        node["excerpt"] = excerpt(hit.line, found.query, _EXCERPT_CHARS, hit.focus)
    if hit.shares:
        shares = sorted(hit.shares.items(), key=lambda share: -abs(share[1]))
        node["shares"] = {name: round(share, 2) for name, share in shares if abs(share) >= _LEAST_SHARE}
        node["words"] = list(hit.words)
    return node


def _date_reply(span: Span) -> DateReply:
    return {"phrase": span.phrase, "first": span.first.isoformat(), "last": span.last.isoformat()}


def _understood(found: Search) -> Understood:
    query = found.query
    return {
        "words": list(query.words),
        "unheard": list(compress(query.words, ~query.heard)),
        "speakers": list(query.speakers),
        "span": query.span and _date_reply(query.span),
        "mood": query.wording.mood is not None,
    }
