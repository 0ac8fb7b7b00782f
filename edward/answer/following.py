"""Carries the subject of one answer over to the next question: "Who is my dentist?", "Where is he?"."""

from collections.abc import Sequence
from dataclasses import replace

import regex

from edward.answer.answer import Answer
from edward.answer.answering import Answerer
from edward.answer.cues import cover, line_terms
from edward.answer.inquiry import Inquiry
from edward.answer.values import names_in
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


def follow_up(
    answerer: Answerer, text: str, subjects: Sequence[tuple[Line, int, int]]
) -> tuple[Inquiry, Answer] | None:
    """The question asked of each subject in turn. None if it has no pronoun that needs one."""
    pronoun = _PRONOUN.search(text)
    # In "Where did Sam say he works?" the pronoun has its subject already.
    if not subjects or not pronoun or names_in(lead_in := text[: pronoun.start()]) or _OWNED.search(lead_in):
        return None
    written = (
        line.speaker if (start, end) == _SPEAKER else line.text[start:end] for line, start, end in subjects
    )
    names = [name.lower() if _OWNED.match(name.lower()) else name for name in written]
    if pronoun[0].lower() in ("it", "its"):
        names.sort(key=str.istitle)
    parts = [part for whole in names if whole.istitle() for part in whole.split()]
    known, owns = {line.id for line, _, _ in subjects}, "'s" * bool(pronoun["owns"])
    for name in dict.fromkeys(names + parts):
        inquiry, found = answerer.answer(f"{lead_in}{name}{owns}{text[pronoun.end() :]}")
        if found.status != "answered" or not found.quotes:
            continue
        # The line that named the subject matches any question about them, so it has to show more.
        line, cues = found.quotes[0].line, [cue for cue in inquiry.cues if cue.word not in name.lower()]
        repeats = line.id in known and cover(cues, line_terms(line)) < _SAYS_MORE * sum(
            cue.share for cue in cues
        )
        if not repeats and (name in names or not _is_a_namesake(name, names, found)):
            return inquiry, replace(found, text=f"I took “{pronoun[0]}” to mean {name}.\n{found.text}")
    return inquiry, Answer("unknown", f"I don't know that about {names[0]}.")


def subjects_of(inquiry: Inquiry, found: Answer) -> list[Subject]:
    """Whom or what an answer was about, the likeliest first."""
    if found.status != "answered" or not found.quotes:
        return []
    quote = found.quotes[0]
    line, asked = quote.line, inquiry.question
    names = names_in(quote.text)
    given = [name for name in names if any(part.lower() in asked.plain for part in name.split())]
    sought = [name for name in names if name not in given][:1] if asked.wants == Wants.NAME else []
    owned = [phrase[part] for phrase in _OWNED.finditer(asked.plain) for part in (0, 1)]
    ordered = sought + owned + given if owned else given + sought
    places = [place for phrase in dict.fromkeys(ordered) if (place := _place(line, phrase))]
    if inquiry.query.speakers and inquiry.is_subject(line):
        places.insert(0, _SPEAKER)
    return [(line.id, *place) for place in places[:MOST_SUBJECTS]]


def _place(line: Line, phrase: str) -> tuple[int, int] | None:
    found = regex.search(rf"\b{regex.escape(phrase)}\b", line.text, regex.IGNORECASE)
    return found.span() if found else None


def _is_a_namesake(part: str, names: list[str], found: Answer) -> bool:
    """A line about Sam Lindqvist does not answer for Sam Okafor."""
    fuller = regex.search(rf"{regex.escape(part)} \p{{Lu}}\w+", found.quotes[0].text)
    return fuller is not None and not any(fuller[0] in name for name in names)
