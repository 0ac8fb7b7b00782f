"""What a query asks, as far as its wording tells."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import IntFlag, auto

from edward.language.dates import span_asked
from edward.language.languages import ENGLISH, detect, stop_words
from edward.language.words import fold, is_unspaced, words
from edward.memory.index import LineIndex
from edward.model import USER, Span
from edward.profile.relevance import asks_about_me

_READ_CHARS = 2_000
_LANGUAGES = 4
_FEELING_WORDS = 5


class Asks(IntFlag):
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


_PATTERNS = {
    Asks.QUESTION: r"[?？]|^(?:wh\w+|how|did|do|does|is|are|was|can|could|should|tell)\b|什么|吗|哪|谁|怎么",
    Asks.WHEN: r"^when\b|\b(?:what|which) (?:day|date|month|year|time)\b|\bhow long\b|\bago\b",
    Asks.AMOUNT: r"\bhow (?:many|much|long|old|often|far)\b|\btotal\b",
    Asks.NAME: r"^(?:who|where|which)\b|\b(?:names?|called|titles?)\b",
    Asks.ADVICE: r"\b(?:recommend(?:ations?)?|suggest(?:ions?)?|advice|tips|ideas|should (?:i|we)|can i"
    r"|help me|best|good)\b",
    Asks.ASSISTANT: r"\byou(?:'ve|'d| had| have)? (?:\w\w+[^e]ed|said|told|gave|wrote|made|found|sent)\b"
    r"|\bdid you\b|\b(?:assistant|remind me)\b|\b(?:our|that) (?:\w+ )?(?:chat|conversation|discussion)\b"
    r"|\byour (?:\w+ )?(?:answer|advice|suggestion|recommendation|reply|fix)",
    Asks.SELF: r"\b(?:i|my|me|we|our)\b",
    Asks.PAST: r"\b(?:did|was|were|had)\b",
    Asks.PLAN: r"\b(?:will|plan\w*|going to|wants?|hop\w+)\b",
    Asks.EARLIER: r"\b(?:first|used to|before|previous\w*|original\w*|initial\w*|old|former\w*|earli\w+)\b",
}
_ASKING = {asks: re.compile(pattern) for asks, pattern in _PATTERNS.items()}
# Each feeling is a direction in valence, arousal and dominance.
_FEELINGS = {
    "happy happiest happier happiness joy joyful glad cheerful delighted highlights": (1.0, 0.2, 0.0),
    "excited exciting thrilled": (0.7, 0.7, 0.0),
    "proud proudest confident": (0.7, 0.0, 0.7),
    "calm calmest relaxed peaceful": (0.5, -0.9, 0.0),
    "sad saddest sadder unhappy unhappiest miserable depressed upset worst": (-1.0, 0.0, -0.2),
    "worried worry worries worrying anxious afraid scared nervous stressed bothered": (-0.8, 0.4, -0.5),
    "angry angriest furious annoyed frustrated irritated": (-0.8, 0.6, 0.2),
}
_FEELING_OF = {word: feeling for named, feeling in _FEELINGS.items() for word in named.split()}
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
    asks: Asks
    span: Span | None
    speakers: tuple[str, ...]  # those of the mind that it names
    selves: tuple[str, ...]  # those of the mind that are the one who asks
    names: tuple[str, ...]  # the words by which it names them
    telling: tuple[str, ...]  # its other words, but for dates and stop words
    mood: tuple[float, float, float] | None  # the direction of the feeling that it asks about
    about_me: bool  # it asks for all that is known of the one who asks
    mood_words: frozenset[str]
    as_said: str  # the query as those speakers would put it, for embedding


def read_wording(index: LineIndex, text: str, now: datetime, me: tuple[str, ...] = ()) -> Wording:
    text = text[:_READ_CHARS]
    typed = folded = " ".join(fold(text).split())
    said = words(folded)
    held = [language for language, _ in index.languages.lines.most_common(_LANGUAGES)]
    language = detect(text)
    if language == ENGLISH and held and stop_words(ENGLISH).isdisjoint(said):
        language = held[0]
    span = span_asked(text, now, language)
    speakers = _speakers(index, text.replace(span.phrase, " ") if span else text)
    names = tuple(dict.fromkeys(speakers.values()))
    as_said = text
    for name in names:
        folded = _naming(name).sub(" ", folded)
        as_said = _naming(name).sub(lambda found: "my" if found[1] else "I", as_said)
    for phrase in fold(span.phrase).split(", ") if span else ():
        folded = folded.replace(phrase, " ", 1)
    stops, folded = stop_words(language), _TALKING_ABOUT.sub(" ", folded)
    left = words(folded if folded.isascii() else _UNSPACED_FRAMING.sub(" ", folded))
    telling = [word for word in left if word not in stops and not _FRAMING.fullmatch(word)]
    if not telling and not span:
        telling, as_said = [word for word in said if word not in stops] or said, text
    feelings = [word for word in telling if word in _FEELING_OF] if len(telling) <= _FEELING_WORDS else []
    return Wording(
        languages=tuple(dict.fromkeys([language, *held])),
        asks=Asks(sum(asks for asks, pattern in _ASKING.items() if pattern.search(typed))),
        span=span,
        speakers=tuple(speakers),
        selves=index.speakers_called((USER, *me)),
        names=names,
        telling=tuple(telling),
        mood=_FEELING_OF[feelings[0]] if feelings else None,
        about_me=asks_about_me(text),
        mood_words=frozenset([*feelings, *filter(_ABOUT_FEELING.fullmatch, telling)] if feelings else ()),
        as_said=as_said,
    )


def _speakers(index: LineIndex, text: str) -> dict[str, str]:
    """The speakers that a query names, in full or else by a first name, each with the name used."""
    folded = fold(text)
    bare = {word.removesuffix("'s") for word in words(text)} - stop_words(ENGLISH)
    bare.update(name.lower() for name in _CAPITALISED.findall(text))  # such as Will
    unspaced = not folded.isascii()
    found: dict[str, str] = {}
    for speaker in index.speakers.lines:
        first = index.first_names[speaker]
        if speaker != USER and (first in bare or (unspaced and is_unspaced(first) and first in folded)):
            found[speaker] = fold(speaker) if fold(speaker) in folded else first
    in_full = {index.first_names[speaker] for speaker, name in found.items() if " " in name}
    return {speaker: name for speaker, name in found.items() if name not in in_full}


def _naming(name: str) -> re.Pattern[str]:
    edge = "" if is_unspaced(name) else r"\b"
    return re.compile(rf"{edge}{re.escape(name)}(['’]s)?{edge}", re.IGNORECASE)
