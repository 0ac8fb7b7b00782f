"""Finding lines."""

from collections.abc import Collection
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from edward.engine.engine import Engine
from edward.engine.uses import UseCounter
from edward.engine.view import View
from edward.memory.filters import Filters
from edward.memory.timeline import Timeline
from edward.model import Span
from edward.models.catalogue import MULTILINGUAL
from edward.models.embedder import Embedder
from edward.profile.leading import leading
from edward.recall.associations import Associations, associate
from edward.recall.block import render
from edward.recall.context import with_context
from edward.recall.embedding import EmbeddedQuery, embed_query
from edward.recall.excerpt import excerpt
from edward.recall.search import Hit, Lookup, Search, look_up, rank
from edward.replies.recall import DateReply, Node, Recalled, Understood
from edward.requests.base import asked_at
from edward.requests.recall import Recall, Scope
from edward.services.replies import line_reply

_LEAST_SHARE = 0.05
_HITS_FOR_FACTS = 3
_EXCERPT_CHARS = 400


class _Prepared(NamedTuple):
    """All of a recall that needs no vector. It is found while the model runs."""

    view: View
    lookup: Lookup
    associations: Associations
    facts: list[str]


class RecallService:
    def __init__(self, engine: Engine, embedder: Embedder, uses: UseCounter) -> None:
        self._engine, self._embedder, self._uses = engine, embedder, uses

    def recall(self, request: Recall) -> Recalled:
        settings = self._engine.settings
        budget = settings.RECALL_BUDGET if request.budget is None else request.budget
        now = asked_at(request.at) if request.at else self._engine.now()
        outline = self._engine.minds.outline(request.mind)
        early: list[_Prepared] = []

        def read_ahead(query: EmbeddedQuery) -> None:
            with self._engine.read(request) as view:
                early.append(self._prepared(request, view, query))

        embedded = embed_query(self._embedder, request.query, outline, now, read_ahead)
        with self._engine.read(request, after=early[0].view) as view:
            is_same = view.is_unchanged_since(early[0].view)
            _, lookup, associations, facts = early[0] if is_same else self._prepared(request, view, embedded)
            found = rank(
                view.index,
                embedded,
                lookup,
                request.k,
                min_relevance=request.min_relevance,
                explain=request.explain,
            )
            recalled = [hit.line.id for hit in found.hits[:_HITS_FOR_FACTS] if hit.is_relevant]
            if not view.profile.statements_by_line.keys().isdisjoint(recalled):
                facts = _facts(request, view, recalled)
            block = render(view.timeline, with_context(view.timeline, found), budget, facts)
            reply: Recalled = {
                "block": block.text,
                "tokens": block.tokens,
                "revision": view.head.revision,
                "nodes": [node_reply(view.timeline, found, hit) for hit in found.hits],
                "associations": [
                    {"concept": name, "strength": strength, "via": seed}
                    for name, strength, seed in associations.links
                ],
                "facts": facts,
                "spellings": found.query.spellings,
            }
        if (view.unread or not embedded.is_understood) and (
            missing := self._embedder.models.why_missing(MULTILINGUAL)
        ):
            reply["warning"] = missing
        if request.explain:
            reply["understood"] = _understood(found)
        if request.reinforce:
            self._uses.note(
                view, [hit.line.id for hit in found.hits if hit.is_relevant], associations.concepts
            )
        return reply

    def _prepared(self, request: Recall, view: View, query: EmbeddedQuery) -> _Prepared:
        view.check_model()
        return _Prepared(
            view,
            look_up(view.index, query, _narrowed(filters(view, request), request)),
            associate(request.query, view.concepts, view.size, view.lived, self._engine.settings),
            _facts(request, view),
        )


def _facts(request: Recall, view: View, recalled: Collection[str] = ()) -> list[str]:
    return [fact.dated() for fact in leading(view.profile, request.query, view.at, recalled)]


def filters(view: View, scope: Scope) -> Filters:
    since, until = view.bounds(scope)
    return replace(
        view.filters, speaker=scope.speaker, since=since, until=until, without_episode=scope.without_episode
    )


def _narrowed(given: Filters, request: Recall) -> Filters:
    return replace(
        given,
        kind=request.kind,
        episode=request.episode,
        source=request.source,
        tag=request.tag,
        metadata=request.metadata,
    )


def node_reply(timeline: Timeline, found: Search, hit: Hit) -> Node:
    node: Node = {
        **line_reply(timeline, hit.row),  # type: ignore[typeddict-item]
        "score": round(hit.score, 6),
        "relevance": round(hit.relevance, 4),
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
