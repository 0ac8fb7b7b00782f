"""Answering questions from memory."""

from collections import deque
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.answering import answer
from edward.answer.following import Subject, follow_up, subjects_of
from edward.answer.inquiry import Inquiry, inquire
from edward.answer.writing import checked, prompt, sources_for
from edward.brain.mind import Mind
from edward.brain.profiling import profile_of
from edward.brain.recalling import Recalling, Scope, node_reply
from edward.brain.requests import IsoTime, Name, Query, Request
from edward.errors import Unavailable
from edward.models.llm import LanguageModel, Message
from edward.recall.search import Hit, Search
from edward.replies.answers import Answered, Source
from edward.store.conversations import keep_subjects, read_subjects


class Ask(Request):
    question: Query
    at: IsoTime | None = None
    """The time of asking. Later lines are not seen."""
    project: Name | None = None
    """That project's lines, and those with no project."""
    conversation: Name | None = None
    """Any id. Questions that share one can refer back with "he", "she", "it" or "they"."""


@dataclass(frozen=True, slots=True)
class Draft:
    """The quoted answer, and what a language model would be given to write its own."""

    quoted: Answered
    messages: list[Message]
    sources: list[Source]


class Asking(Recalling):
    def ask(self, request: Ask) -> Answered:
        """Answers from memory alone, or says that it cannot. It stores nothing and strengthens nothing."""
        [reply] = deque(self.ask_in_pieces(request), maxlen=1)
        assert not isinstance(reply, str)
        return reply

    def ask_in_pieces(self, request: Ask) -> Generator[str | Answered, None, None]:
        """Each piece that the language model writes, if one is set, and then the reply."""
        model = LanguageModel.configured(self.settings)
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
            name = self.settings.LLM_MODEL or ""
            yield {**draft.quoted, "answer": written, "sources": draft.sources[:last_cited], "model": name}

    def draft(self, request: Ask, *, for_a_model: bool = False) -> Draft:
        conversation = request.conversation
        # A question of a word or two may be a bare Concept, which is answered from the graph.
        is_short = len(request.question.split()) <= 3
        held = self.learned(request.mind) if is_short else self.minds.get(request.mind)
        carried = read_subjects(self.working, held.uid, conversation) if conversation and held.exists else []
        with self.reading(request.mind) as mind:
            memory = self._memory(mind, request)
            inquiry, found = self._answer(mind, memory, request.question, carried)
            show = partial(_source, memory, inquiry)
            quoted: Answered = {
                "status": found.status,
                "answer": found.text,
                "revision": mind.head.revision,
                "sources": [show(quote) for quote in {quote.row: quote for quote in found.quotes}.values()],
            }
            draft = Draft(quoted, [], [])
            # A model is not asked to guess at what memory lacks, or to choose among things that fit.
            if for_a_model and found.status == "answered" and found.quotes:
                sources = sources_for(inquiry, found)
                messages, count = prompt(memory, inquiry, sources, self.settings.RECALL_BUDGET)
                draft = Draft(quoted, messages, [show(source) for source in sources[:count]])
            subjects = subjects_of(memory, inquiry, found) if conversation else []
        if conversation and mind.exists and found.status != "unknown":
            keep_subjects(self.working, mind.uid, conversation, subjects)
        return draft

    def _memory(self, mind: Mind, request: Ask) -> Memory:
        self.check_model(mind)
        filters = self.filters(mind, Scope(at=request.at, project=request.project))
        return Memory(
            mind.index, self.reader.embedder, filters.now or self.now(), filters, mind.head, profile_of(mind)
        )

    def _answer(
        self, mind: Mind, memory: Memory, question: str, carried: list[Subject]
    ) -> tuple[Inquiry, Answer]:
        def associated(concept: str) -> list[str]:
            # The graph knows neither times nor projects, so it could name what this question may not see.
            links = self.associate(mind, concept).links
            return [
                name for name, _, _ in links if any(inquiry.seen[row] for row in mind.concepts.rows(name))
            ]

        inquiry = inquire(memory, question)
        return follow_up(memory, inquiry, carried) or (inquiry, answer(memory, inquiry, associated))


def _source(memory: Memory, inquiry: Inquiry, quote: Quote) -> Source:
    """A line found by its day or its mood may be none of recall's hits, and then has no scores."""
    unscored = Hit(quote.row, memory.line(quote.row), 0.0, 0.0, 0.0, 0.0, 0.0, (), {})
    hit = next((hit for hit in inquiry.hits if hit.row == quote.row), unscored)
    node = node_reply(memory.index.timeline, Search(inquiry.query, []), hit)
    return {**node, "quote": quote.text}
