"""The values that answers are made of: their edges, their shape, and the numbers in them."""

from decimal import Decimal

import regex

from edward.answer.cues import Terms
from edward.language.dates.lexicon import MONTHS, WEEKDAYS
from edward.language.languages import ENGLISH, stop_words
from edward.language.terms import terms
from edward.language.words import words

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = rf"\d+(?:[.,]\d+)*|\b(?:{'|'.join(_NUMBER_WORDS)})\b"
NUMBER = regex.compile(_NUMBER, regex.IGNORECASE)
AMOUNT = regex.compile(
    r"(?:\p{Sc} ?)?(?<![\w.,:])\d+(?:[.,]\d+)*(?![\d:])"
    r"(?: ?(?:\p{Sc}|%|(?i:euros?|dollars?|pesos|[mk]g|km)\b))?"
)
WEEKDAY = regex.compile(rf"\b(?:{'|'.join(WEEKDAYS.split())}|\w+tag|mittwoch)s?\b", regex.IGNORECASE)
MONTH = regex.compile(rf"\b(?:{'|'.join(month[:3] for month in MONTHS.split())})\w*", regex.IGNORECASE)
CHANGE = regex.compile(
    r"\b(?:new|now|from|chang\w+|switch\w+|mov\w+|instead|replac\w+|(?:up|down) to|swap\w+"
    r"|(?:tak\w+|took) over|any ?more|no longer|reset|again|start\w+|current\w*)\b",
    regex.IGNORECASE,
)
FIRST_PERSON = regex.compile(r"\b(?:i|im|my|we|our|me|mine)\b", regex.IGNORECASE)
SECOND_PERSON = regex.compile(r"\b(?:your?|ur?)\b", regex.IGNORECASE)
_PROPER_NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\p{Ll}")
_NAME = regex.compile(r"\b\p{Lu}\p{Ll}+(?:(?<=Dr|Mrs?|Ms)\.)?(?: \p{Lu}\p{Ll}+){0,2}")
_GLUED_BEFORE = regex.compile(r"(?r)(?:\p{Sc}|\w+[-:.,/@])*$")
_GLUED_AFTER = regex.compile(r"(?:[-:.,/@]\w+)*[%+#]*")
_EDGE = " .,;:!?\"'“”‘’()…-–—*"


def trimmed(text: str, start: int, end: int, limit: int) -> str:
    """A span without punctuation at its edges, and with all of "£1,250" or "pg-stg-02" if it has a part."""
    before, after = _GLUED_BEFORE.match(text, 0, start), _GLUED_AFTER.match(text, end, limit)
    span = text[before.start() if before else start : after.end() if after else end].strip(_EDGE)
    return span.partition(" (")[0] if span.count("(") > span.count(")") else span


def value_terms(short: str, language: str) -> Terms:
    said = words(short)
    return frozenset(terms([word for word in said if word not in stop_words(language)] or said, language))


def shape_of(short: str) -> regex.Pattern[str] | None:
    """What another value of the same sort looks like: a price, a number as long, a weekday or a name."""
    if WEEKDAY.search(short):
        return WEEKDAY
    if number := regex.search(r"(\p{Sc}?)(\d+)", short):
        digits, slack = len(number[2]), len(number[2]) < 4
        alike = rf"(?<![\d\p{{Sc}}])\d{{{max(digits - slack, 1)},{digits + slack}}}(?!\d)"
        return regex.compile(rf"{regex.escape(number[1])}\d" if number[1] else alike)
    return None if short.islower() else _PROPER_NAME


def number_in(short: str) -> Decimal | None:
    """The first number. A point or comma before three digits groups thousands."""
    if not (found := NUMBER.search(short)):
        return None
    if found[0].isalpha():
        return Decimal(_NUMBER_WORDS.index(found[0].casefold()))
    digits = regex.sub(r"(?<!^0)[.,](?=\d{3}(?!\d))", "", found[0]).replace(",", ".")
    thousands = regex.match(r"k\b", short[found.end() :]) and regex.match(r"\p{Sc}", short)
    return Decimal(digits) * (1000 if thousands else 1) if digits.count(".") < 2 else None


def names_in(text: str) -> list[str]:
    """The runs of capitalised words in `text`, less those that are capitalised for another reason."""
    runs = ([word for word in run.split() if is_a_name(word)] for run in _NAME.findall(text))
    return [" ".join(run) for run in runs if run]


def is_a_name(word: str) -> bool:
    return word.lower() not in stop_words(ENGLISH) and word.lower() not in f"{MONTHS} {WEEKDAYS}".split()
