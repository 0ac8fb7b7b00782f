"""Answering questions from memory."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.answering import Answerer
from edward.answer.facts import distinct
from edward.answer.following import follow_up, subjects_of
from edward.answer.inquiry import Inquiry
from edward.answer.judge import fitted
from edward.answer.writing import checked, prompt, renumbered
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import Conflict, Unavailable
from edward.model import Line
from edward.models.catalogue import READER
from edward.models.embedder import Embedder
from edward.models.llm import LanguageModel, Message
from edward.models.span_reader import Marking, SpanReader
from edward.recall.associations import associate
from edward.recall.embedding import embed_query
from edward.recall.search import Hit, Search
from edward.replies.answers import Answered, Piece, Source
from edward.requests.answers import Ask, AskInPieces
from edward.services.entities import page_for_answer
from edward.services.highlights import Highlights
from edward.services.recall import node_reply
from edward.store.answers import Conversation

_ATTEMPTS = 3
_DOWNLOAD_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Draft:
    """The reader's answer, and what a language model would be given to write its own."""

    inquiry: Inquiry
    quoted: Answered
    messages: list[Message]
    given: list[Quote]


class AskService:
    def __init__(self, engine: Engine, embedder: Embedder, llm: LanguageModel | None) -> None:
        self._engine, self._embedder, self._llm = engine, embedder, llm

    def ask(self, request: Ask) -> Answered:
        [reply] = deque(self._steps(request), maxlen=1)
        assert not isinstance(reply, str)
        return reply

    def ask_in_pieces(self, request: AskInPieces) -> Iterator[Piece | Answered]:
        return (Piece(piece=step) if isinstance(step, str) else step for step in self._steps(request))

    def _steps(self, request: Ask) -> Iterator[str | Answered]:
        """Each piece that the language model writes, if one is set, and then the reply."""
        model = self._llm
        draft = self.draft(request, for_a_model=model is not None)
        if not (model and draft.given):
            yield draft.quoted
            return
        cited: list[int] = []
        written = ""
        try:
            for piece in filter(None, renumbered(model.stream(draft.messages), cited)):
                written += piece
                yield piece
            if not written and draft.quoted["status"] == "unknown":
                yield draft.quoted
                return
            found = checked(written.strip(), cited, draft.given, draft.inquiry)
        except Unavailable as error:
            yield {**draft.quoted, "warning": f"{error} This answer is quoted from memory."}
            return
        with self._engine.read(request) as view:
            reply = _reply(view, draft.inquiry, found)
        yield {**reply, "model": model.name} if reply else self.draft(request).quoted

    def draft(self, request: Ask, *, for_a_model: bool = False) -> Draft:
        """The mind is free while models run. If a quoted line is deleted meanwhile, it starts again."""
        unread: list[str] = []
        answerer = Answerer(
            partial(self._memory, request),
            lambda text: embed_query(self._embedder, text, self._engine.minds.outline(request.mind)),
            partial(self._read, unread),
            fitted(),
        )
        for _ in range(_ATTEMPTS):
            conversation, subjects = self._conversation(request)
            inquiry, found = follow_up(answerer, request.question, subjects) or answerer.answer(
                request.question
            )
            with self._engine.read(request) as view:
                if not (quoted := _reply(view, inquiry, found)):
                    continue
                # A model is not asked to choose among things that fit.
                is_asked = for_a_model and found.status != "ambiguous" and found.quotes
                messages, given = prompt(self._seen(view, request), inquiry, found) if is_asked else ([], [])
            if unread:
                quoted["warning"] = (
                    f"{unread[0]} Without it, Edward quotes whole sentences and answers less often."
                )
            if conversation and view.exists and found.status != "unknown":
                conversation.write(subjects_of(inquiry, found))
            return Draft(inquiry, quoted, messages, given)
        raise Conflict("The lines that answer this are being changed; ask again.")

    def _conversation(self, request: Ask) -> tuple[Conversation | None, list[tuple[Line, int, int]]]:
        if not request.conversation:
            return None, []
        with self._engine.read(request) as view:
            conversation = Conversation(
                self._engine.working, view.head.uid, [view.grant.name, request.conversation]
            )
        carried = conversation.read()
        with self._engine.read(request) as view:
            return conversation, [(line, start, end) for id, start, end in carried if (line := view.line(id))]

    def _read(self, unread: list[str], question: str, passages: Sequence[str]) -> list[Marking]:
        """`unread` is told why, if the reader is missing."""
        models = self._embedder.models
        try:
            # The question that starts the download waits a while for it. Those that follow do not.
            if not models.why_missing(READER) and not models.get_if_fetched(READER):
                deadline = time.monotonic() + _DOWNLOAD_SECONDS
                while models.state(READER) == "downloading" and time.monotonic() < deadline:
                    time.sleep(0.1)
            if encoder := models.get_if_fetched(READER):
                return SpanReader(encoder, self._embedder.cores).read(question, passages)
            unread.append(models.why_missing(READER) or "The reader model has only just been downloaded.")
        except Unavailable as error:
            unread.append(str(error))
        return []

    @contextmanager
    def _memory(self, request: Ask) -> Iterator[Memory]:
        # A question of one word may be a bare Concept, which is answered from the graph.
        with self._engine.read(request, learned=len(request.question.split()) == 1) as view:
            view.check_model()
            yield self._seen(view, request)

    def _seen(self, view: View, request: Ask) -> Memory:
        def associated(concept: str) -> list[str]:
            links = associate(concept, view.concepts, view.size, view.lived, self._engine.settings).links
            return [name for name, _, _ in links]

        highlights = Highlights(view, self._engine.settings)
        since, until = view.bounds(request)
        filters = replace(view.filters, since=since, until=until, speaker=request.speaker)
        return Memory(
            view.index,
            view.now,
            filters,
            view.head,
            view.profile,
            associated,
            partial(page_for_answer, highlights),
            highlights.main,
        )


def _reply(view: View, inquiry: Inquiry, found: Answer) -> Answered | None:
    """None if a line that it quotes has been deleted or edited."""
    hits, sources = {hit.line.id: hit for hit in inquiry.hits}, dict[str, Source]()
    for quote in distinct(found.quotes):
        line, row = quote.line, view.row(quote.line.id)
        if row is None or view.timeline.lines[row].text != line.text:
            return None
        # A line found by its day or its mood may be none of recall's hits, and then has no scores.
        hit = hits.get(line.id) or Hit(row, line, 0.0, 0.0, 0.0, 0.0, 0.0, (), {}, relevance=0.0)
        node = node_reply(view.timeline, Search(inquiry.query, []), replace(hit, row=row))
        sources[line.id] = {**node, "quote": quote.text, "marked": quote.marked}
    return {
        "status": found.status,
        "answer": found.text,
        "short": found.short,
        "earlier": [
            {"short": short, "at": quote.line.when, "source": sources[quote.line.id]}
            for short, quote in found.earlier
        ],
        "revision": view.head.revision,
        "sources": list(sources.values()),
    }
