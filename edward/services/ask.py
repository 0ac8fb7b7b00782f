"""Answering questions from memory."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from edward.answer.answer import Memory, Quote
from edward.answer.answering import answer
from edward.answer.following import follow_up, subjects_of
from edward.answer.inquiry import Inquiry, inquire
from edward.answer.writing import checked, prompt, sources_for
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import Unavailable
from edward.models.embedder import Embedder
from edward.models.llm import LanguageModel, Message
from edward.recall.associations import associate
from edward.recall.search import Hit, Search
from edward.replies.answers import Answered, Piece, Source
from edward.requests.answers import Ask, AskInPieces
from edward.services.recall import node_reply
from edward.store.answers import Conversation


@dataclass(frozen=True, slots=True)
class Draft:
    """The quoted answer, and what a language model would be given to write its own."""

    quoted: Answered
    messages: list[Message]
    sources: list[Source]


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
        draft, pieces = self.draft(request, for_a_model=model is not None), []
        if not (model and draft.messages):
            yield draft.quoted
            return
        try:
            for piece in model.stream(draft.messages):
                pieces.append(piece)
                yield piece
            written = "".join(pieces).strip()
            last_cited = checked(written, draft.messages, len(draft.sources))[-1]
        except Unavailable as error:
            yield {**draft.quoted, "warning": f"{error} This answer is quoted from memory."}
        else:
            name = model.name
            yield {**draft.quoted, "answer": written, "sources": draft.sources[:last_cited], "model": name}

    def draft(self, request: Ask, *, for_a_model: bool = False) -> Draft:
        engine, conversation, carried = self._engine, None, []
        if request.conversation:
            with engine.read(request) as view:
                conversation = Conversation(
                    engine.working, view.head.uid, [view.grant.name, request.conversation]
                )
            carried = conversation.read()
        # A question of a word or two may be a bare Concept, which is answered from the graph.
        with engine.read(request, learned=len(request.question.split()) <= 3) as view:
            view.check_model()
            memory = Memory(view.index, self._embedder, view.now, view.filters, view.head, view.profile)
            inquiry = inquire(memory, request.question)
            carried = [subject for subject in carried if view.line(subject[0])]
            inquiry, found = follow_up(memory, inquiry, carried) or (
                inquiry,
                answer(memory, inquiry, partial(self._associated, view)),
            )
            show = partial(_source, memory, inquiry)
            quoted: Answered = {
                "status": found.status,
                "answer": found.text,
                "revision": view.head.revision,
                "sources": [show(quote) for quote in {quote.row: quote for quote in found.quotes}.values()],
            }
            draft = Draft(quoted, [], [])
            # A model is not asked to guess at what memory lacks, or to choose among things that fit.
            if for_a_model and found.status == "answered" and found.quotes:
                sources = sources_for(inquiry, found)
                messages, count = prompt(memory, inquiry, sources, engine.settings.RECALL_BUDGET)
                draft = Draft(quoted, messages, [show(source) for source in sources[:count]])
            subjects = subjects_of(memory, inquiry, found) if conversation else []
        if conversation and view.exists and found.status != "unknown":
            conversation.write(subjects)
        return draft

    def _associated(self, view: View, concept: str) -> list[str]:
        links = associate(concept, view.concepts, view.size, view.lived, self._engine.settings).links
        return [name for name, _, _ in links]


def _source(memory: Memory, inquiry: Inquiry, quote: Quote) -> Source:
    """A line found by its day or its mood may be none of recall's hits, and then has no scores."""
    unscored = Hit(quote.row, memory.line(quote.row), 0.0, 0.0, 0.0, 0.0, 0.0, (), {})
    hit = next((hit for hit in inquiry.hits if hit.row == quote.row), unscored)
    node = node_reply(memory.index.timeline, Search(inquiry.query, []), hit)
    return {**node, "quote": quote.text}
