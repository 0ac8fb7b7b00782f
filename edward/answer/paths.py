"""Questions about a path that was learned: the way from one step to another, and what comes next."""

import regex

from edward.answer.answer import Answer, Quote
from edward.answer.inquiry import Inquiry
from edward.answer.phrasing import cited
from edward.language.words import fold
from edward.model import PATH_STEP

_ONWARD = regex.compile(r"\b(?:after|next|follows?|past|beyond)\b")
_BACK = regex.compile(r"\b(?:before|precedes?)\b")
_WAY = regex.compile(r"\b(?:(?:get|go|walk|drive) (?:to|from)|reach|way|route|path|between|steps)\b")


def answer_by_path(inquiry: Inquiry) -> Answer | None:
    asked = inquiry.question.plain
    found: dict[str, Quote] = {}
    for hit in inquiry.hits:
        if hit.line.kind == "path" and (part := _asked_part(hit.line.text.split(PATH_STEP), inquiry)):
            found.setdefault(part, Quote(hit.line, hit.line.text))
    if not found:
        return None
    rows = [
        cited(inquiry.head, quote) if part == quote.text else f"{part}. {cited(inquiry.head, quote)}"
        for part, quote in found.items()
    ]
    if len(rows) > 1 and not _WAY.search(asked):
        return Answer("ambiguous", "\n- ".join(["That depends on the path:", *rows]), tuple(found.values()))
    return Answer("answered", "\n".join(rows), tuple(found.values()), next(iter(found)))


def _asked_part(steps: list[str], inquiry: Inquiry) -> str | None:
    asked = inquiry.question.plain
    places = {place: asked.find(fold(step)) for place, step in enumerate(steps)}
    named = sorted((place for place in places if places[place] >= 0), key=places.__getitem__)
    named_words = " ".join(fold(steps[place]) for place in named)
    if not named or any(
        not cue.heard and cue.word not in named_words and cue.word.title() in inquiry.question.text[1:]
        for cue in inquiry.cues
    ):
        return None
    if len(named) > 1 and _WAY.search(asked):
        start, end = named[0], named[-1]
        if regex.search(r"\bto .* from\b", asked):
            start, end = end, start
        return PATH_STEP.join(steps[start : end + 1] if start < end else reversed(steps[end : start + 1]))
    step = named[0] + (1 if _ONWARD.search(asked) else -1 if _BACK.search(asked) else 0)
    if step != named[0]:
        return steps[step] if 0 <= step < len(steps) else None
    return PATH_STEP.join(steps) if _WAY.search(asked) else None
