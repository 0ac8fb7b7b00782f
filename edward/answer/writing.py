"""What a language model is told in order to write an answer, and the check of what it wrote."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, combinations, groupby

import regex

from edward.answer.about_user import no_longer, withdrawn
from edward.answer.answer import Answer, Memory, Quote
from edward.answer.inquiry import Inquiry
from edward.answer.passages import window
from edward.answer.phrasing import day_said, day_words, span_words
from edward.answer.values import NUMBER, number_in
from edward.errors import Unavailable
from edward.language.words import sentences
from edward.model import Head
from edward.models.llm import Message
from edward.quoting import CLOSING, NOTICE, OPENING, quoted
from edward.recall.block import count_tokens
from edward.recall.excerpt import excerpt

DECLINES = "UNKNOWN"
PROMPT_TOKENS = 3_000
_FRAME_TOKENS = 330  # the rules, the example and the marks around the lines
_DAY_TOKENS = 8
_SOURCE_CHARS = 700
_MOST_ADDED = 12
_RULES = (
    "Answer the question, in its language, from the numbered lines of the asker's memory. They are in time "
    "order, and a later line may change an earlier one. You may count, add up and infer. Give the answer "
    "alone and a full stop, then one sentence that says why. Cite each line that you use, like this: [1]. "
    f"If the lines do not hold the answer, reply {DECLINES}."
)
# A small model follows an example where it ignores a rule.
_EXAMPLE: tuple[Message, ...] = (
    {
        "role": "user",
        "content": "2 May 2020\n[1] Me: The kettle is in the attic.\n9 May 2020\n"
        "[2] Me: Moved the kettle to the shed.\nQuestion: Where is the kettle?",
    },
    {"role": "assistant", "content": "In the shed. You moved it there [2] from the attic [1]."},
)
_CITATION = regex.compile(r" ?\[(\d{1,4}(?:, ?\d{1,4})*)\]")
_UNFINISHED = regex.compile(r" ?(?:\[[\d, ]{0,40})?$")


def prompt(memory: Memory, inquiry: Inquiry, found: Answer) -> tuple[list[Message], list[Quote]]:
    """The messages, and the lines that they number: as many of the likeliest as fit, in time order."""
    rows = (
        memory.index.timeline.rows.get(line.id)
        for line in (*(quote.line for quote in found.quotes), *(hit.line for hit in inquiry.hits))
    )
    lines = (line for row in rows if row is not None and memory.wanted[row] for line in window(memory, row))
    budget, taken, days = PROMPT_TOKENS - _FRAME_TOKENS - count_tokens(inquiry.question.text), {}, set()
    for line in {line.id: line for line in lines}.values():
        quote = Quote(line, excerpt(line, inquiry.query, _SOURCE_CHARS))
        fact = withdrawn(memory, quote)
        row = _row(memory.head, quote) + (f" ({no_longer(fact)})" if fact else "")
        cost = count_tokens(f"[00] {row}\n") + _DAY_TOKENS * (day_said(line) not in days)
        if cost <= budget:
            budget, taken[line.id] = budget - cost, (quote, row)
            days.add(day_said(line))
    ordered = sorted(taken.values(), key=lambda each: (each[0].line.at, each[0].line.seq))
    block = [f"Today is {day_words(memory.now.date())}.", OPENING, NOTICE]
    for day, told in groupby(enumerate(ordered, 1), lambda each: day_said(each[1][0].line)):
        block += [
            span_words(day) if day else "Undated",
            *(f"[{number}] {quoted(row)}" for number, (_, row) in told),
        ]
    asked: Message = {
        "role": "user",
        "content": "\n".join([*block, CLOSING, f"Question: {quoted(inquiry.question.text)}"]),
    }
    return [{"role": "system", "content": _RULES}, *_EXAMPLE, asked], [quote for quote, _ in ordered]


def renumbered(pieces: Iterable[str], cited: list[int]) -> Iterator[str]:
    """The pieces, with their citations numbered from 1 as they come. `cited` gets the model's own numbers."""

    def renumber(citation: regex.Match[str]) -> str:
        numbers = [int(number) for number in citation[1].split(",")]
        cited.extend(number for number in dict.fromkeys(numbers) if number not in cited)
        return citation[0].replace(citation[1], ", ".join(str(cited.index(number) + 1) for number in numbers))

    held, has_begun = "", False
    for piece in pieces:
        held += piece
        if not has_begun and DECLINES.startswith(held.strip(" .\n").upper()):
            continue
        end = len(_UNFINISHED.sub("", held))
        yield _CITATION.sub(renumber, held[:end])
        held, has_begun = held[end:], True
    yield held * has_begun


def checked(written: str, cited: Sequence[int], given: Sequence[Quote], inquiry: Inquiry) -> Answer:
    """The model's answer. Raises Unavailable unless it keeps to the lines that it cites."""
    if not written:
        raise Unavailable("The language model found no answer in the sources.")
    if not cited:
        raise Unavailable("The language model cited no source.")
    if not all(1 <= number <= len(given) for number in cited):
        raise Unavailable("The language model cited a source that it was not given.")
    quotes, bare = tuple(given[number - 1] for number in cited), _CITATION.sub("", written)
    dates = (day_words(day) for day in (inquiry.now.date(), *(quote.line.at.date() for quote in quotes)))
    stated = set(
        _numbers(" ".join([inquiry.question.text, *dates, *(_row(inquiry.head, each) for each in quotes)]))
    )
    new = [
        number for number in dict.fromkeys(_numbers(regex.sub(r"\p{L}+", " ", bare))) if number not in stated
    ]
    if new and not _derivable(quotes, inquiry).issuperset(new):
        raise Unavailable(
            "The language model gave a number that does not follow from the lines that it cited."
        )
    note = f"\n(Worked out, and not stated in memory: {', '.join(f'{number:,}' for number in new)}.)" * bool(
        new
    )
    return Answer("answered", written + note, quotes, next(iter(sentences(bare)), "").removesuffix("."))


def _row(head: Head, quote: Quote) -> str:
    line = quote.line
    days = [span for span in line.reading.dates if span.phrase in quote.text][:3]
    meant = "".join(f" ({span.phrase} = {span_words(span)})" for span in days)
    return f"{'Me' if head.is_me(line.speaker) else line.speaker}: {quote.text}{meant}"


def _numbers(text: str) -> list[Decimal]:
    return [number for found in NUMBER.finditer(text) if (number := number_in(found[0])) is not None]


def _derivable(quotes: Sequence[Quote], inquiry: Inquiry) -> set[Decimal]:
    """Counts of the lines, arithmetic on their numbers, and the times between their dates."""
    numbers = [number for quote in quotes for number in _numbers(quote.text)]
    counts, sums = [Decimal(count) for count in range(1, 2 * len(quotes) + 1)], {Decimal(0)}
    for number in sorted(numbers, reverse=True)[:_MOST_ADDED]:
        sums |= {total + number for total in sums}
    pairs = [sorted(pair) for pair in combinations([*numbers[:40], *counts[:10]], 2)]
    results = [(high - low, high * low, round(high / (low or 1), 2)) for low, high in pairs]
    days = {
        day
        for quote in quotes
        for span in (day_said(quote.line), *quote.line.reading.dates)
        if span
        for day in span[:2]
    }
    gaps = [abs((one - two).days) for one, two in combinations([inquiry.now.date(), *days], 2)]
    lengths = (
        Decimal(whole(gap / unit)) for gap in gaps for unit in (1, 7, 30.44, 365.25) for whole in (int, round)
    )
    return {*counts, *sums, *chain(*results), *lengths}
