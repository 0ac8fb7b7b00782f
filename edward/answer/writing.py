"""What a language model is told in order to write an answer, and the check of what it wrote."""

from collections.abc import Sequence

import regex

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.inquiry import Inquiry
from edward.answer.passages import days_in
from edward.answer.phrasing import cited, day_words, span_words
from edward.errors import Unavailable
from edward.models.llm import Message
from edward.quoting import CLOSING, NOTICE, OPENING, quoted
from edward.recall.block import count_tokens
from edward.recall.excerpt import excerpt

DECLINES = "UNKNOWN"
MOST_SOURCES = 12
_SOURCE_CHARS = 500
_RULES = (
    "Answer the question in a sentence or two, in its language, using only the numbered lines from memory. "
    "After each claim, cite its line by number in square brackets, like this: [1]. "
    f"Lines marked (you) were said by the person asking. If the lines do not hold the answer, reply "
    f"{DECLINES}."
)
# A small model follows an example where it ignores a rule.
_EXAMPLE: tuple[Message, ...] = (
    {
        "role": "user",
        "content": "[1] “The kettle is on the top shelf.” (you)\nQuestion: Where is the kettle?",
    },
    {"role": "assistant", "content": "The kettle is on the top shelf [1]."},
)
_CITATION = regex.compile(r"\[(\d{1,4}(?:, ?\d{1,4})*)\]")
_FIGURE = regex.compile(r"\d+")


def sources_for(inquiry: Inquiry, found: Answer) -> list[Quote]:
    """What the quoted answer rests on, then the other lines that bear on the question."""
    sources = {quote.row: quote for quote in reversed(found.quotes)}
    more = [hit for hit in inquiry.hits if hit.is_relevant and hit.row not in sources]
    others = [Quote(hit.row, excerpt(hit.line, inquiry.query, _SOURCE_CHARS)) for hit in more]
    return [*reversed(sources.values()), *others[: max(MOST_SOURCES - len(sources), 0)]]


def prompt(
    memory: Memory, inquiry: Inquiry, sources: Sequence[Quote], budget: int
) -> tuple[list[Message], int]:
    """The messages, and how many of `sources` they had room for."""
    rows: list[str] = []
    for number, source in enumerate(sources, 1):
        days = days_in(memory.line(source.row), source.text)
        meant = "".join(f" ({span.phrase} = {span_words(span)})" for span in days[:3])
        row = f"[{number}] {quoted(cited(memory, source) + meant)}"
        if (budget := budget - count_tokens(row)) < 0 and rows:
            break
        rows.append(row)
    today, asked = f"Date: {day_words(memory.now.date())}", f"Question: {quoted(inquiry.question.text)}"
    block = "\n".join([today, OPENING, NOTICE, *rows, CLOSING, asked])
    return [{"role": "system", "content": _RULES}, *_EXAMPLE, {"role": "user", "content": block}], len(rows)


def checked(written: str, messages: Sequence[Message], count: int) -> list[int]:
    """The numbers of the sources that `written` cites. Raises Unavailable unless it keeps to them."""
    if written.strip(" .\n").upper() == DECLINES:
        raise Unavailable("The language model found no answer in the sources.")
    numbers = [int(number) for group in _CITATION.findall(written) for number in group.split(",")]
    if not numbers:
        raise Unavailable("The language model cited no source.")
    if not all(1 <= number <= count for number in numbers):
        raise Unavailable("The language model cited a source that it was not given.")
    given = set(_FIGURE.findall(messages[-1]["content"]))
    if not given.issuperset(_FIGURE.findall(_CITATION.sub("", written))):
        raise Unavailable("The language model gave a number that is in no source.")
    return sorted(set(numbers))
