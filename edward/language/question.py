"""What a question asks for, from its wording alone. Recall, ask and the profile share this one reading."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import TypeVar

import regex

from edward.language.dates import span_asked
from edward.language.languages import ENGLISH, stop_words
from edward.language.tense import Tense, tense
from edward.language.words import fold, words
from edward.model import Span

READ_CHARS = 2_000

Feeling = tuple[float, float, float]  # a direction in valence, arousal and dominance
_Key = TypeVar("_Key")


class Kind(Enum):
    """The kind of answer. A question that fits several is of the first."""

    ABOUT_ME = auto()  # What do you know about me?
    MOOD = auto()  # How did I feel in March? When was I happiest?
    PERIOD = auto()  # What did I do yesterday? Summarise March.
    COMPARISON = auto()  # Which came first, the move or the wedding?
    SUM = auto()  # How much did I spend on the car in all?
    COUNT = auto()  # How many times did I go climbing? How many books have I read?
    LIST = auto()  # Which books have I read?
    ABOUT = auto()  # Who is Sam? Tell me about Porto.
    WHEN = auto()
    YES_OR_NO = auto()
    FACT = auto()


class Wants(Enum):
    """The type of value that answers. A question that fits several wants the first."""

    TIMES = auto()  # a number of occasions, or a frequency
    CLOCK = auto()
    DURATION = auto()
    DAY = auto()
    AGE = auto()
    ORIGIN = auto()
    NUMBER = auto()
    PLACE = auto()
    NAME = auto()
    YES_OR_NO = auto()
    ANYTHING = auto()


class Order(Enum):
    FIRST = auto()
    LAST = auto()


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    plain: str  # folded, with no polite opening, and "…" in place of each date
    kind: Kind
    wants: Wants
    order: Order | None  # it asks for the first or the last of several occasions
    span: Span | None  # the period that it names
    tense: Tense
    earlier: bool  # it asks for a value that has been replaced: "my old address"
    feeling: Feeling | None  # the feeling that it names
    is_question: bool  # it is worded as a question or a request, not as keywords
    of_self: bool  # it speaks of the one who asks
    of_assistant: bool  # it asks what the assistant said
    for_advice: bool

    @property
    def past(self) -> bool:
        """Whether it is about the past, so that the newest value need not be the answer."""
        return self.earlier or self.tense == Tense.PAST


def _ordinal(word: str) -> str:
    """The word as it picks an occasion ("my last migraine"), and not as in "my last name"."""
    return (
        rf"\b{word} time\b|\bthe {word} \w+(?: \w+)? (?:that )?(?:i|we)\b"
        rf"|\b(?:did|do|have|has|had) (?:\w+ ){{1,2}}(?<!(?:my|the|her|his|our|their) ){word} \w"
        rf"|^when (?:was|were) \S+ {word}\b|^when\b.* {word}\W*$"
    )


_WANTS = {
    Wants.TIMES: r"\bhow (?:many times|often|frequently)|\bnumber of times\b"
    r"|[几少]次|wie oft|cuántas veces|combien de fois",
    Wants.CLOCK: r"\bwhat time\b|几点|wie ?viel uhr|qué hora|quelle heure",
    Wants.DURATION: r"\bhow long\b(?! ago)|多久|wie lange|cuánto tiempo|combien de temps",
    Wants.DAY: r"(?:^|[,.?] )\W*(?:and |so |since |around |until |by )?when\b(?! (?:i|we)\b)"
    r"|\b(?:what|which) (?:days?|dates?|month|year)\b|\bago\W+(?:did|was)\b"
    r"|什么时候|哪一?天|几月|几号|\bwann\b|\bcuándo\b|^quand\b",
    Wants.AGE: r"\bhow old\b|\bwhat age\b|几岁|多大|wie alt|cuántos años|quel âge",
    Wants.ORIGIN: r"^where (?:is|are|am|does|do) .* from\W*$",
    Wants.NUMBER: r"\bhow (?:many|much|far|tall|big|heavy)\b|\b(?:number|size|price|salary|total)\b"
    r"|多少|几个|wie (?:hoch|teuer)|wie ?viel|cuánt[oa]|combien",
    Wants.PLACE: r"^\W*where\b|在哪|哪[里儿]|^wo\b|dónde|^où\b",
    Wants.NAME: r"^\W*(?:who(?:m|se)?|wer|quién|qui)\b|\b(?:names?|called|titles?)\b|谁|wie heißt|se llama",
    Wants.YES_OR_NO: r"^(?:is|are|was|were|am|do|does|did|have|has|had|can|will|would)(?:n't)?\b(?! you\b)"
    r"|吗",
}
_ORDERS = {
    Order.FIRST: _ordinal("first")
    + r"|\bearliest\b|\bfirst\W*$|第一次|ersten? mal|primera vez|première fois",
    Order.LAST: _ordinal("(?:last|latest)")
    + r"|\bmost recent|(?:上|最后|最近)一?次|zuletzt|letzten? mal|última vez|dernière fois",
}
_PLURAL = r"(?:(?!does|was|has|is|kinds|types)\w+[^\Wsu]s|people|children|men|women)"
_KINDS = {
    Kind.COMPARISON: r"\b(?:first|last|earlier|later|sooner|before|after|more|less|fewer|better|worse|cheaper"
    r"|(?:old|young|long|short|bigg|small|high|low|fast|slow)er)\b[^?]* or \w"
    r"|^(?:is|are|was|were|am|do|does|did|have|has|how much|how many)\b.*\b(?<!rather |other )than\b"
    r"|\bdifference (?:in \w+ )?between\b|^compare\b|\bcompared? (?:to|with)\b",
    Kind.SUM: r"^(?!wh[oy]|when|where|how many times).*\b(?:total|all ?together|altogether|in all|combined"
    r"|adds? up to)\b|^what\b.* costs?(?: \w+)? together\b"
    r"|^how (?:much|many \w+)(?: \w+){0,4}? (?:have|has) (?:\w+ ){1,2}"
    r"(?:spent|paid|earned|saved|lent|given)\b"
    r"|^what (?:have|has) (?:\w+ ){1,2}spent\b|一共|总共|insgesamt|zusammen gekostet|en total|au total",
    Kind.COUNT: rf"^how many(?: \w+){{0,3}}? {_PLURAL} (?:have|has|did|had|do|does|are|were)\b",
    Kind.LIST: rf"^(?:in )?(?:which|what)(?: \w+){{0,2}}? {_PLURAL} (?:have|has|did|had|do|does|are|were)\b"
    rf"|^which {_PLURAL} \w"
    r"|^(?:who|what|where) (?:all )?(?:have|has) (?!.*\bgot\b)(?:.* )?"
    r"(?:been|\w+ed|made|read|seen|bought|met)\b"
    r"|\b(?:which|what) (?:days|dates)\b|^(?:list|name all|all (?:the|my|our))\b|\bnames\b"
    r"|哪些|welche \w+ habe",
    # "Who is my dentist?" and "Who is Sam's boss?" ask for a fact.
    Kind.ABOUT: r"^(?:who(?: is|'s| was) (?!(?:my|our|the|his|her|their|an?|\w+ing|\w+'s)\b)\w"
    r"|(?:tell me (?:\w+ )?about|what about|anything (?:on|about)"
    r"|what (?:do|did) (?:you|i|we) (?:know|remember) about)\b"
    r"|(?:wer ist|quién es|qui est) (?!m(?:ein|i\b|on\b|a\b)))",
}
_WANTS_PATTERNS = {wants: regex.compile(pattern) for wants, pattern in _WANTS.items()}
_ORDER_PATTERNS = {order: regex.compile(pattern) for order, pattern in _ORDERS.items()}
_KIND_PATTERNS = {kind: regex.compile(pattern) for kind, pattern in _KINDS.items()}
_KIND_OF_VALUE = {Wants.DAY: Kind.WHEN, Wants.YES_OR_NO: Kind.YES_OR_NO}

_GREETING = r"(?:(?:hey|hi|ok|okay|so|and|edward|please)\b\W*)*"
_POLITE = regex.compile(
    rf"^{_GREETING}(?:(?:can|could|do|would) you (?:please )?(?:tell me|remind me|remember|recall|know)"
    r"|remind me|tell me)?\W*(?=wh|how\b)"
)
# The whole question must match: "What does Anna know about me?" is about Anna.
_ABOUT_ME = regex.compile(
    rf"\W*{_GREETING}(?:(?:(?:can|could|do) you|what(?: else| all)? (?:(?:do|can|have|did) )?you(?:'ve)?) )?"
    r"(?:(?:know|remember|tell me|learn(?:ed|t)?) )?(?:(?:every|any|some)thing |all |more |a bit )?"
    r"(?:(?:what )?you (?:know|remember) )?about (?:me|myself|the user)(?: so far| now)?(?:,? please)?\W*"
    rf"|{_GREETING}(?:who am i|describe me|(?:show (?:me )?|what(?:'?s| is) )?my profile)\W*"
    r"|(?:was weißt du|erzähl(?:e| mir)?(?: etwas)?) über mich\W*|wer bin ich\W*"
    r"|\W*(?:qué sabes (?:sobre|de) mí|quién soy(?: yo)?)\W*"
    r"|(?:que sais-tu|que savez-vous) (?:sur|de) moi\W*|我是谁\W*|你?(?:知道|记得)?\w{0,2}(?:关于我|了解我)"
    r"[的你都知道记得些什么多少事情吗]*\W*"
)
_FEELINGS: dict[str, Feeling] = {
    "happy happiest happier happiness joy joyful glad cheerful delighted highlights": (1.0, 0.2, 0.0),
    "excited exciting thrilled": (0.7, 0.7, 0.0),
    "proud proudest confident": (0.7, 0.0, 0.7),
    "calm calmest relaxed peaceful": (0.5, -0.9, 0.0),
    "sad saddest sadder unhappy unhappiest miserable depressed upset worst": (-1.0, 0.0, -0.2),
    "worried worry worries worrying anxious afraid scared nervous stressed bothered": (-0.8, 0.4, -0.5),
    "angry angriest furious annoyed frustrated irritated": (-0.8, 0.6, 0.2),
}
FEELING_OF = {word: feeling for named, feeling in _FEELINGS.items() for word in named.split()}
_ASKS_HOW_IT_FELT = regex.compile(r"^how\b.*\b(?:feel|felt|feeling|been)\b|\bmood\b")
# A question of mood, or of a period, has no topic: it uses only these words and stop words.
_MOOD_WORD = regex.compile(
    r"feel\w*|felt|mood|moments?|days?|times?|memor(?:y|ies)|life|made|makes?|making|like|overall|lately"
)
_PERIOD_WORD = regex.compile(
    r"done|go|going|get|got|went|happen\w*|plan\w*|schedul\w+|coming|summar\w+|recap|overview|wr[io]te"
    r"|writing|notes?|say|said|talk\w*|discuss\w*|chat\w*|tell|told|like|give|show|(?:any|some)?things?"
    r"|gemacht|passiert|hice|pasó|fait|passé|qu'\w+|qué|j'ai"
    r"|[我你们在了的都些什么做干聊说谈讨论话题发生事]+"
)
_EARLIER = regex.compile(
    r"\b(?:used to|use to|before|previous\w*|original\w*|initial\w*|(?<!how )old|former\w*|earlier)\b"
    r"|\bat (?:first|the (?:start|beginning))\W*$"
)
_WORDED_AS_QUESTION = regex.compile(
    r"[?？]|^(?:wh\w+|how|did|do|does|is|are|was|can|could|should|tell)\b|什么|吗|哪|谁|怎么"
)
_OF_SELF = regex.compile(r"\b(?:i|my|we|our|ich|meine?[mnr]?|mis?|je|mon|mes)\b|(?<!tell |remind )\bme\b|我")
_OF_ASSISTANT = regex.compile(
    r"\byou(?:'ve|'d| had| have)? (?:\w\w+[^e]ed|said|told|gave|wrote|made|found|sent)\b|\bdid you\b"
    r"|\bassistant\b|\byour (?:\w+ )?(?:answer|advice|suggestion|recommendation|reply|fix)"
)
_FOR_ADVICE = regex.compile(
    r"\b(?:recommend(?:ations?)?|suggest(?:ions?)?|advice|tips|ideas|should (?:i|we)|can i|help me"
    r"|best|good)\b"
)
_ENDS_A_QUESTION = regex.compile(r"[?？؟]\W*$")
_OPENS_A_QUESTION = regex.compile(
    r"(?:wh(?:at|ere|en|o|y)|how(?: \w+)?)(?:'s| is| are| was| were| do| does| did| have| am)\b"
    r"|tell me\b|remind me wh"
)


def read_question(text: str, now: datetime, language: str = ENGLISH) -> Question:
    """Reads a question asked at `now`, from which its dates count."""
    text = text[:READ_CHARS]
    span = span_asked(text, now, language)
    plain = typed = _normalised(text)
    for phrase in fold(span.phrase).split(", ") if span else ():
        plain = plain.replace(phrase, "…", 1)
    plain = _POLITE.sub("", plain)
    stops = stop_words(language)
    topic = [word for word in words(plain) if word not in stops]
    wants = _first_match(_WANTS_PATTERNS, plain) or Wants.ANYTHING
    if language != ENGLISH and plain.startswith("was ") and wants == Wants.YES_OR_NO:  # German for "what"
        wants = Wants.ANYTHING
    return Question(
        text=text,
        plain=plain,
        kind=_kind(plain, topic, wants, span),
        wants=wants,
        order=_first_match(_ORDER_PATTERNS, plain),
        span=span,
        tense=tense(plain),
        earlier=_EARLIER.search(plain) is not None,
        feeling=next((FEELING_OF[word] for word in topic if word in FEELING_OF), None),
        is_question=_WORDED_AS_QUESTION.search(typed) is not None,
        of_self=_OF_SELF.search(plain) is not None,
        of_assistant=_OF_ASSISTANT.search(typed) is not None,
        for_advice=_FOR_ADVICE.search(plain) is not None,
    )


def asks(text: str) -> bool:
    """Whether a line is a question, with or without its mark."""
    return bool(_ENDS_A_QUESTION.search(text[-8:]) or _OPENS_A_QUESTION.match(text[:40].lower()))


def asks_about_me(text: str) -> bool:
    """Whether it asks for the whole profile. This is the test for `Kind.ABOUT_ME`, and needs no clock."""
    return _ABOUT_ME.fullmatch(_POLITE.sub("", _normalised(text[:200]))) is not None


def asks_how_it_felt(question: Question) -> bool:
    """Whether it asks for a feeling, with a topic ("How did I feel about the move?") or without."""
    return _ASKS_HOW_IT_FELT.search(question.plain) is not None


def _normalised(text: str) -> str:
    return " ".join(fold(text).split())


def _first_match(patterns: dict[_Key, regex.Pattern[str]], plain: str) -> _Key | None:
    return next((key for key, pattern in patterns.items() if pattern.search(plain)), None)


def _kind(plain: str, topic: list[str], wants: Wants, span: Span | None) -> Kind:
    if asks_about_me(plain):
        return Kind.ABOUT_ME
    others = [word for word in topic if word not in FEELING_OF]
    of_feeling = len(others) < len(topic) or _ASKS_HOW_IT_FELT.search(plain)
    if of_feeling and wants != Wants.YES_OR_NO and all(map(_MOOD_WORD.fullmatch, others)):
        return Kind.MOOD
    if span and wants in (Wants.ANYTHING, Wants.YES_OR_NO) and all(map(_PERIOD_WORD.fullmatch, topic)):
        return Kind.PERIOD
    if wants == Wants.TIMES:
        return Kind.COUNT
    return _first_match(_KIND_PATTERNS, plain) or _KIND_OF_VALUE.get(wants, Kind.FACT)
