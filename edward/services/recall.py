"""Finding lines."""

from collections.abc import Collection
from dataclasses import replace
from itertools import compress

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
from edward.recall.embedding import embed_query
from edward.recall.excerpt import excerpt
from edward.recall.search import Hit, Search, search
from edward.replies.recall import DateReply, Node, Recalled, Understood
from edward.requests.base import asked_at
from edward.requests.recall import Recall, Scope
from edward.services.replies import line_reply

_LEAST_SHARE = 0.05
_HITS_FOR_FACTS = 3
_EXCERPT_CHARS = 400


class RecallService:
    def __init__(self, engine: Engine, embedder: Embedder, uses: UseCounter) -> None:
        self._engine, self._embedder, self._uses = engine, embedder, uses

    def recall(self, request: Recall) -> Recalled:
        settings = self._engine.settings
        budget = settings.RECALL_BUDGET if request.budget is None else request.budget
        now = asked_at(request.at) if request.at else self._engine.now()
        outline = self._engine.minds.outline(request.mind)
        ahead: list[tuple[View, Associations, list[str]]] = []

        def read_ahead() -> None:
            with self._engine.read(request) as view:
                ahead.append((view, self._associations(request, view), _facts(request, view)))

        # Associations and Facts need no vector, so they are found while the model runs.
        embedded = embed_query(self._embedder, request.query, outline, now, read_ahead)
        [(earlier, associations, facts)] = ahead
        with self._engine.read(request, after=earlier) as view:
            view.check_model()
            found = search(
                view.index,
                embedded,
                _narrowed(filters(view, request), request),
                request.k,
                min_relevance=request.min_relevance,
                explain=request.explain,
            )
            if changed := (earlier.head.uid, earlier.head.revision) != (view.head.uid, view.head.revision):
                associations = self._associations(request, view)
            recalled = [hit.line.id for hit in found.hits[:_HITS_FOR_FACTS] if hit.is_relevant]
            if changed or not view.profile.statements_by_line.keys().isdisjoint(recalled):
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

    def _associations(self, request: Recall, view: View) -> Associations:
        return associate(request.query, view.concepts, view.size, view.lived, self._engine.settings)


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
