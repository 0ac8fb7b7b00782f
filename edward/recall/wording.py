"""What a query asks, as far as its wording tells."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import IntFlag, auto

from edward.language.languages import ENGLISH, detect, stop_words
from edward.language.question import FEELING_OF, READ_CHARS, Kind, Order, Question, Wants, read_question
from edward.language.tense import Tense
from edward.language.words import fold, is_unspaced, words
from edward.memory.index import Outline
from edward.model import USER, Span

_FEELING_WORDS = 5


class Asks(IntFlag):
    """The reading of a question as bits, for the ranker."""

    QUESTION = auto()
    WHEN = auto()
    AMOUNT = auto()
    NAME = auto()
    ADVICE = auto()
    ASSISTANT = auto()
    SELF = auto()
    PAST = auto()
    PLAN = auto()
    EARLIER = auto()
    SEVERAL = auto()
    LATEST = auto()


_ABOUT_FEELING = re.compile(r"feel(?:ing)?|felt|moments?|days?|times?|memor(?:y|ies)|life")
# These frame a question and are not what it is about.
_FRAMING = re.compile(
    r"kinds?|types?|sort|many|much|often|ago|tell|remind|remember|recall|know|happen(?:s|ed)?"
    r"|mention(?:ed)?|say|said|(?:any|some)?things?|please|likely|ever"
    r"|total|currently|typical(?:ly)?|might|must"
)
_TALKING_ABOUT = re.compile(r"\b(?:(?:talk|chat|speak|spoke|ask|write|wrote)\w{0,3} about|discuss(?:ed)?)\b")
_CAPITALISED = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")
_UNSPACED_FRAMING = re.compile(
    r"为?什么(?:时候|样的?)?|怎么样?|哪[里儿个些天]?|多少|是否|是不是|有没有|还?记得|告诉|曾经|请问"
    r"|[我你]们?|[的了吗呢吧啊是谁]"
)


@dataclass(frozen=True, slots=True)
class Wording:
    languages: tuple[str, ...]  # its own first; a short query could be in any that the mind holds
    question: Question
    asks: Asks
    span: Span | None
    speakers: tuple[str, ...]  # those of the mind that it names
    names: tuple[str, ...]  # the words by which it names them
    keywords: tuple[str, ...]  # its other words, but for dates and stop words
    mood: tuple[float, float, float] | None  # the direction of the feeling that it asks about
    about_me: bool  # it asks for all that is known of the one who asks
    mood_words: frozenset[str]
    selves: tuple[str, ...] = ()  # the speakers of the mind that are the one who asks


def query_language(outline: Outline, text: str) -> str:
    """A query with nothing English about it is taken to be in the mind's commonest language."""
    language = detect(text)
    if language == ENGLISH and outline.languages and stop_words(ENGLISH).isdisjoint(words(text)):
        return outline.languages[0]
    return language


def in_first_person(outline: Outline, text: str) -> str:
    """A query as the speakers whom it names would put it: a line rarely holds its own speaker's name."""
    said = text
    for name in dict.fromkeys(_speakers(outline, text).values()):
        said = _naming(name).sub(lambda found: "my" if found[1] else "I", said)
    return text if said == text or stop_words(ENGLISH).issuperset(words(said)) else said


def read_wording(outline: Outline, text: str, language: str, now: datetime) -> Wording:
    text = text[:READ_CHARS]
    folded = " ".join(fold(text).split())
    said = words(folded)
    question = read_question(text, now, language)
    span = question.span
    speakers = _speakers(outline, text.replace(span.phrase, " ") if span else text)
    names = tuple(dict.fromkeys(speakers.values()))
    for name in names:
        folded = _naming(name).sub(" ", folded)
    for phrase in fold(span.phrase).split(", ") if span else ():
        folded = folded.replace(phrase, " ", 1)
    stops, folded = stop_words(language), _TALKING_ABOUT.sub(" ", folded)
    left = words(folded if folded.isascii() else _UNSPACED_FRAMING.sub(" ", folded))
    keywords = [word for word in left if word not in stops and not _FRAMING.fullmatch(word)]
    if not keywords and not span:
        keywords = [word for word in said if word not in stops] or said
    feelings = [word for word in keywords if word in FEELING_OF] if len(keywords) <= _FEELING_WORDS else []
    return Wording(
        languages=tuple(dict.fromkeys([language, *outline.languages])),
        question=question,
        asks=_as_bits(question),
        span=span,
        speakers=tuple(speakers),
        names=names,
        keywords=tuple(keywords),
        mood=FEELING_OF[feelings[0]] if feelings else None,
        about_me=question.kind == Kind.ABOUT_ME,
        mood_words=frozenset([*feelings, *filter(_ABOUT_FEELING.fullmatch, keywords)] if feelings else ()),
    )


def _as_bits(question: Question) -> Asks:
    wants = question.wants
    holds = {
        Asks.QUESTION: question.is_question,
        Asks.WHEN: wants in (Wants.DAY, Wants.CLOCK, Wants.DURATION),
        Asks.AMOUNT: wants in (Wants.TIMES, Wants.NUMBER, Wants.DURATION, Wants.AGE),
        Asks.NAME: wants in (Wants.NAME, Wants.PLACE, Wants.ORIGIN) or question.plain.startswith("which"),
        Asks.ADVICE: question.for_advice,
        Asks.ASSISTANT: question.of_assistant,
        Asks.SELF: question.of_self,
        Asks.PAST: question.tense == Tense.PAST,
        Asks.PLAN: question.tense == Tense.FUTURE,
        Asks.SEVERAL: question.kind in (Kind.SUM, Kind.COUNT, Kind.LIST, Kind.COMPARISON),
        Asks.LATEST: question.order == Order.LAST,
        Asks.EARLIER: question.earlier or question.order == Order.FIRST,
    }
    return Asks(sum(bit for bit, held in holds.items() if held))


def _speakers(outline: Outline, text: str) -> dict[str, str]:
    """The speakers that a query names, in full or else by a first name, each with the name used."""
    folded = fold(text)
    bare = {word.removesuffix("'s") for word in words(text)} - stop_words(ENGLISH)
    bare.update(name.lower() for name in _CAPITALISED.findall(text))  # such as Will
    unspaced = not folded.isascii()
    found: dict[str, str] = {}
    for speaker, first in outline.first_names.items():
        if speaker != USER and (first in bare or (unspaced and is_unspaced(first) and first in folded)):
            found[speaker] = fold(speaker) if fold(speaker) in folded else first
    in_full = {outline.first_names[speaker] for speaker, name in found.items() if " " in name}
    return {speaker: name for speaker, name in found.items() if name not in in_full}


def _naming(name: str) -> re.Pattern[str]:
    edge = "" if is_unspaced(name) else r"\b"
    return re.compile(rf"{edge}{re.escape(name)}(['’]s)?{edge}", re.IGNORECASE)
