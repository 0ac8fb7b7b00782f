"""Carries the subject of one answer over to the next question: "Who is my dentist?", "Where is he?"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from edward.answer.answer import Answer, Memory
from edward.answer.answering import answer
from edward.answer.cues import Role, cover
from edward.answer.evidence import line_terms
from edward.answer.inquiry import Inquiry, inquire
from edward.answer.passages import names_in
from edward.language.question import Wants
from edward.model import Line

# A subject is held as a line's id and a place in its text, so that working memory keeps nobody's words.
Subject = tuple[str, int, int]

MOST_SUBJECTS = 3
_SAYS_MORE = 0.6
_SPEAKER = (0, 0)
_PRONOUN = regex.compile(
    r"\b(?:(?<owns>his|their|its|her(?= (?!to\b|for\b|in\b|at\b|on\b|last\b|first\b)\w))|he|she|they"
    r"|him|her|them|it)\b",
    regex.IGNORECASE,
)
_OWNED = regex.compile(r"\b(?:my|our|the) (\w+)")


def follow_up(memory: Memory, inquiry: Inquiry, subjects: Sequence[Subject]) -> tuple[Inquiry, Answer] | None:
    """The question asked again of each subject in turn. None if it has no pronoun that needs one."""
    text = inquiry.question.text
    pronoun = _PRONOUN.search(text)
    if not pronoun or inquiry.query.speakers or _names_its_own(inquiry, text[: pronoun.start()]):
        return None
    names = list(_names(memory, subjects))
    if pronoun[0].lower() in ("it", "its"):
        names.sort(key=str.istitle)
    parts = [part for whole in names if whole.istitle() for part in whole.split()]
    known = {line_id for line_id, _, _ in subjects}
    for name in dict.fromkeys(names + parts):
        owns = "'s" * bool(pronoun["owns"])
        again = inquire(memory, f"{text[: pronoun.start()]}{name}{owns}{text[pronoun.end() :]}")
        found = answer(memory, again)
        if found.status != "answered" or not found.quotes:
            continue
        line = memory.line(found.quotes[0].row)
        # The line that named the subject matches any question about them, so it has to show more.
        repeats = line.id in known and inquiry.cues and cover(inquiry.cues, line_terms(line)) < _SAYS_MORE
        if not repeats and (name in names or not _is_a_namesake(name, names, found)):
            return again, replace(found, text=f"I took “{pronoun[0]}” to mean {name}.\n{found.text}")
    return (inquiry, Answer("unknown", f"I don't know that about {names[0]}.")) if names else None


def subjects_of(memory: Memory, inquiry: Inquiry, found: Answer) -> list[Subject]:
    """Whom or what an answer was about, the likeliest first."""
    if found.status != "answered" or not found.quotes:
        return []
    quote = found.quotes[0]
    line, asked = memory.line(quote.row), inquiry.question
    names = names_in(quote.text)
    given = [name for name in names if any(part.lower() in asked.plain for part in name.split())]
    sought = [name for name in names if name not in given][:1] if asked.wants == Wants.NAME else []
    owned = [phrase[part] for phrase in _OWNED.finditer(asked.plain) for part in (0, 1)]
    ordered = sought + owned + given if owned else given + sought
    places = [place for phrase in dict.fromkeys(ordered) if (place := _place(line, phrase))]
    if inquiry.query.speakers and inquiry.is_subject(line):
        places.insert(0, _SPEAKER)
    return [(line.id, *place) for place in places[:MOST_SUBJECTS]]


def _names_its_own(inquiry: Inquiry, lead_in: str) -> bool:
    """In "Where did Sam say he works?" the pronoun has its subject already."""
    return any(cue.role in (Role.NAME, Role.THING) and cue.word in lead_in.lower() for cue in inquiry.cues)


def _names(memory: Memory, subjects: Sequence[Subject]) -> Iterator[str]:
    seen, timeline = memory.filters.seen(memory.index), memory.index.timeline
    for line_id, start, end in subjects:
        if (line := timeline.line(line_id)) and seen[timeline.rows[line_id]]:
            name = line.speaker if (start, end) == _SPEAKER else line.text[start:end]
            yield name.lower() if _OWNED.match(name.lower()) else name


def _place(line: Line, phrase: str) -> tuple[int, int] | None:
    found = regex.search(rf"\b{regex.escape(phrase)}\b", line.text, regex.IGNORECASE)
    return found.span() if found else None


def _is_a_namesake(part: str, names: list[str], found: Answer) -> bool:
    """A line about Sam Lindqvist does not answer for Sam Okafor."""
    fuller = regex.search(rf"{regex.escape(part)} \p{{Lu}}\w+", found.quotes[0].text)
    return fuller is not None and not any(fuller[0] in name for name in names)
