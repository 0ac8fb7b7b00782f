"""What has been said of one thing, and the choice when a question fits several: two people named Sam."""

import regex

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.cues import Cue, Role, line_terms
from edward.answer.inquiry import Inquiry
from edward.answer.phrasing import QUOTE_CHARS, cited, listed
from edward.answer.values import is_a_name
from edward.language.question import Kind, asks
from edward.language.words import sentences
from edward.recall.excerpt import excerpt
from edward.recall.search import Hit

MOST_CHOICES = 6
ABOUT_SHOWN = 5
_MOST_CUES = 3  # a longer question tells its subject apart by itself
_ASKS_FOR_ONE = regex.compile(r"(?:what|where|when|who)(?:'s| is| are) (?:my|our|the) (\w+)\W*")
_DEFINES = regex.compile(r"\p{Lu}\w+(?:,| is) (?:my|our) |\b(?i:my|our) (?:\w+ ){1,2}?\p{Lu}\p{Ll}")
# These tell a thing's versions apart, not two things.
_NOT_A_SORT = """new old current previous former last next first latest favourite favorite little lovely poor
    beautiful dear whole entire best good great second"""


def answer_with_choices(memory: Memory, inquiry: Inquiry) -> Answer | None:
    needed = [cue for cue in inquiry.cues if cue.role not in (Role.KIND, Role.LIGHT)]
    fitting = [
        hit
        for hit in inquiry.hits
        if not memory.index.chatter[hit.row]
        and all(cue.likeness(line_terms(hit.line)) == 1 for cue in needed)
    ]
    if inquiry.question.kind == Kind.ABOUT:
        fitting = _defining_first(fitting)
    for cue in needed if len(fitting) > 1 else ():
        pattern = _full_name(cue, inquiry) or _sort_of(cue, inquiry)
        choices = _choices(inquiry, fitting, pattern) if pattern else {}
        if len(choices) > 1:
            rows = [f"- {name}: {cited(memory.head, quote)}" for name, quote in choices.items()]
            return Answer("ambiguous", "\n".join(["Which one do you mean?", *rows]), tuple(choices.values()))
    return None


def answer_about(inquiry: Inquiry, associated: list[str]) -> Answer | None:
    """The lines that name a thing, and what goes with it. None if no line names it."""
    cues = inquiry.cues
    naming = [
        hit for hit in inquiry.hits if cues and all(cue.likeness(line_terms(hit.line)) == 1 for cue in cues)
    ]
    told = [Quote(hit.line, excerpt(hit.line, inquiry.query, QUOTE_CHARS)) for hit in _defining_first(naming)]
    if not (quotes := tuple(quote for quote in told if not asks(quote.text))[:ABOUT_SHOWN]):
        return None
    text = listed(inquiry.head, quotes) if quotes[1:] else cited(inquiry.head, quotes[0])
    if associated:
        text = f"{inquiry.question.text.strip(' ?？.')} goes with {', '.join(associated)}.\n{text}"
    return Answer("answered", text, quotes, quotes[0].text)


def _defining_first(hits: list[Hit]) -> list[Hit]:
    """A line such as "Sam is my dentist" says who Sam is, which other lines about him do not."""
    return sorted(hits, key=lambda hit: not _DEFINES.search(hit.line.text[:500]))


def _full_name(cue: Cue, inquiry: Inquiry) -> regex.Pattern[str] | None:
    name = regex.escape(cue.word.removesuffix("'s").title())
    lone = inquiry.question.kind == Kind.ABOUT and len(inquiry.cues) == 1
    in_full = regex.search(rf"{name} \p{{Lu}}|\w \p{{Lu}}\w+ {name}", inquiry.question.text)
    if (
        in_full
        or inquiry.question.kind in (Kind.LIST, Kind.COUNT)
        or len(inquiry.cues) > _MOST_CUES
        or not (cue.role == Role.NAME or lone)
    ):
        return None
    return regex.compile(rf"\b(?<choice>{name} (?<mark>\p{{Lu}}\p{{Ll}}[\p{{L}}-]*))")


def _sort_of(cue: Cue, inquiry: Inquiry) -> regex.Pattern[str] | None:
    asked = _ASKS_FOR_ONE.fullmatch(inquiry.question.plain)
    if not asked or asked[1] != cue.word:
        return None
    thing = regex.escape(cue.word)
    return regex.compile(
        rf"(?:^|\b(?:my|our|the) )(?<choice>(?<mark>\w+) {thing}) (?:is|are)\b", regex.IGNORECASE
    )


def _choices(inquiry: Inquiry, hits: list[Hit], pattern: regex.Pattern[str]) -> dict[str, Quote]:
    choices: dict[str, tuple[str, Quote]] = {}
    for hit in hits:
        for sentence in sentences(excerpt(hit.line, inquiry.query, QUOTE_CHARS)):
            for found in pattern.finditer(sentence) if not asks(sentence) else ():
                if is_a_name(mark := found["mark"].lower()) and mark not in _NOT_A_SORT.split():
                    choices.setdefault(mark, (found["choice"], Quote(hit.line, sentence)))
    return dict(list(choices.values())[:MOST_CHOICES])
