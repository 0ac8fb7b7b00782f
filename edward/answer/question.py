"""What kind of answer a question wants, from its wording alone."""

from dataclasses import dataclass
from enum import Enum, auto

import regex

from edward.language.words import fold
from edward.model import Span

READ_CHARS = 2_000


class Form(Enum):
    SELF = auto()  # what do you know about me?
    FIRST = auto()
    LAST = auto()
    TIMES = auto()
    LIST = auto()
    ABOUT = auto()  # who is Sam?
    FACT = auto()


class Wants(Enum):
    CLOCK = auto()
    DURATION = auto()
    DAY = auto()
    AGE = auto()
    NUMBER = auto()
    ORIGIN = auto()
    PLACE = auto()
    NAME = auto()
    YES_OR_NO = auto()
    ANYTHING = auto()


_ORDINAL_USE = (
    r"(?:\bthe {0} \w+(?: \w+)? (?:that )?(?:i|we)\b|\b(?:did|do|have|had) (?:\w+ ){{1,2}}(?<!(?:my|the"
    r"|her|his|our|their) ){0} \w)"
)
_FORMS = {
    Form.SELF: r"\b(?:know|remember|tell me|learn(?:ed|t))(?: \w+)? about (?:me|myself)\W*$|^who am i\b"
    r"|^describe me\b|\bmy profile\W*$|关于我|我是谁|了解我|über mich|(?:sobre|de) mí\W*$|sur moi\W*$",
    Form.TIMES: r"\bhow (?:many (?:times|days (?:did|have) (?:i|we) (?!spend))|often|frequently)"
    r"|\bnumber of times\b"
    r"|\b(?:which|what) (?:days|dates)\b|[几少]次|wie oft|cuántas veces|combien de fois",
    Form.FIRST: _ORDINAL_USE.format("first")
    + r"|\bfirst time\b|\bearliest\b|^when was \S+ first\b|\bfirst\W*$"
    r"|第一次|ersten mal|erste mal|primera vez|première fois",
    Form.LAST: _ORDINAL_USE.format("last") + r"|\blast time\b|\bmost recent|^when was \S+ (?:last|latest)\b"
    r"|\blast\W*$(?<=^when.*)|(?:上|最后|最近)一?次|zuletzt|letzten? mal|última vez|dernière fois",
    Form.LIST: r"^(?:which|what|how many)(?: \w+){0,2}? (?:(?!does|was|has|is|kinds|types)\w+[^\Wsu]s"
    r"|people) "
    r"(?:have|has|did|had|do|does|are|were)\b|^(?:list|name all)\b|\ball the\b|哪些|welche \w+ habe",
    Form.ABOUT: r"^(?:who(?: is|'s| was)|tell me (?:\w+ )?about|what (?:do|did) (?:you|i|we) (?:know"
    r"|remember) about"
    r"|what about|anything (?:on|about)|wer ist|quién es|qui est)\b",
}
_WANTS = {
    Wants.CLOCK: r"\bwhat time\b|几点",
    Wants.DURATION: r"\bhow long\b(?! ago)|多久|wie lange",
    Wants.DAY: r"(?:^|[,.?] )\W*(?:and |so |since |around )?when\b(?! (?:i|we)\b)|\b(?:what"
    r"|which) (?:day|date|month|year)\b|\bago\W+(?:did|was)\b"
    r"|什么时候|哪一?天|几月|几号|\bwann\b|\bcuándo\b|^quand\b",
    Wants.AGE: r"\bhow old\b|\bwhat age\b|几岁|多大|wie alt",
    Wants.ORIGIN: r"^where (?:is|are|am|does|do) .* from\W*$",
    Wants.NUMBER: r"\bhow (?:many|much|far|tall|big|heavy)\b|\b(?:number|size|price|salary)\b|多少|几[个岁]"
    r"|wie ?viel|cuánt[oa]|combien",
    Wants.PLACE: r"^\W*where\b|在哪|哪[里儿]|^wo\b|dónde|^où\b",
    Wants.NAME: r"^\W*who(?:m|se)?\b|\b(?:name|called)\b",
    Wants.YES_OR_NO: r"^(?:is|are|was|were|am|do|does|did|have|has|had|can|will|would)\b(?! you\b)|吗",
}
_FORM_PATTERNS = {form: regex.compile(pattern) for form, pattern in _FORMS.items()}
_WANTS_PATTERNS = {wants: regex.compile(pattern) for wants, pattern in _WANTS.items()}
_POLITE = regex.compile(
    r"^(?:(?:hey|hi|ok|okay|so|and|edward|please)\b\W*)*"
    r"(?:(?:can|could|do|would) you (?:please )?(?:tell me|remind me|remember|recall|know)|remind me"
    r"|tell me)?"
    r"\W*(?=wh|how\b)"
)
_ENDS_A_QUESTION = regex.compile(r"[?？؟]\W*$")
_OPENS_A_QUESTION = regex.compile(
    r"(?:wh(?:at|ere|en|o|y)|how(?: \w+)?)(?:'s| is| are| was| were| do| does| did| have| am)\b"
    r"|tell me\b|remind me wh"
)
_OF_SELF = regex.compile(r"\b(?:i|my|we|our|ich|meine?[mnr]?|mis?|je|mon|mes)\b|我")


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    plain: str  # folded, without its dates or a polite opening
    form: Form
    wants: Wants
    of_self: bool
    span: Span | None


def read_question(text: str, span: Span | None) -> Question:
    plain = " ".join(fold(text[:READ_CHARS]).split())
    for phrase in fold(span.phrase).split(", ") if span else ():
        plain = plain.replace(phrase, "…", 1)
    plain = _POLITE.sub("", plain)
    return Question(
        text=text[:READ_CHARS],
        plain=plain,
        form=next((form for form, pattern in _FORM_PATTERNS.items() if pattern.search(plain)), Form.FACT),
        wants=next(
            (kind for kind, pattern in _WANTS_PATTERNS.items() if pattern.search(plain)), Wants.ANYTHING
        ),
        of_self=_OF_SELF.search(plain) is not None,
        span=span,
    )


def asks(text: str) -> bool:
    """Whether `text` is a question, with or without its mark."""
    return bool(_ENDS_A_QUESTION.search(text[-8:]) or _OPENS_A_QUESTION.match(text[:40].lower()))
