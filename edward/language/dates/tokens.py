"""Text as a row of named tokens, and patterns over their names."""

import re
from datetime import date
from typing import NamedTuple

import regex

from edward.language.dates.lexicon import HAN, HAN_DIGITS, KINDS, Lexicon, Word, pieces, plain

# A row of tokens is searched as a string with one private character for each token.
_CODES = {kind: chr(0xE000 + number) for number, kind in enumerate(KINDS)}
_CUE = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d{{4}}|\d/\d|\d(?:st|nd|rd|th)")
_NUMBER = re.compile(r"(\d{1,4})(st|nd|rd|th|er)?")
_FIGURES = re.compile(r"(\d{4}|\d\d?(?=/.*/\d\d$|.*\d{4}$))([-/.])(\d\d?)\2(\d{1,4})")
_HAN_NUMERALS = frozenset(HAN_DIGITS + "十两零")
_OTHER = Word("other")
_PUNCTUATION = {",": Word("comma"), ".": Word("dot"), "/": Word("slash")}


class Token(NamedTuple):
    kind: str
    value: int
    start: int
    end: int


def pattern(written: str) -> regex.Pattern[str]:
    """A regular expression in which each name stands for one token of that kind. Spaces mean nothing."""
    return regex.compile(re.sub(r"[a-z_]+", lambda name: _CODES[name[0]], written).replace(" ", ""))


def encoded(row: list[Token]) -> str:
    """A row as the string that a `pattern` searches."""
    return "".join([_CODES[token.kind] for token in row])


def may_hold_a_date(text: str, lexicon: Lexicon) -> bool:
    cues = _CUE.findall(text.lower())
    return not lexicon.cues.isdisjoint(cues) or any(cue[0].isdigit() for cue in cues)


def tokenise(text: str, lexicon: Lexicon, language: str, today: date) -> list[Token]:
    found = list(pieces(text))
    words = tuple(plain(piece[0]) for piece in found)
    row, at = [], 0
    while at < len(words):
        length, word = (
            _phrase(words, at, lexicon) or _han_number(words, at) or (1, _lone(words[at], language, today))
        )
        if word.kind == "weak_month" and found[at][0].istitle():
            word = Word("month" if words[at] == "march" else "name_month", word.value)
        elif word.kind == "near_day" and language == "en" and at and found[at][0].istitle():
            word = _OTHER if words[at - 1].isalpha() else word  # part of a title: "saw Edge of Tomorrow"
        row.append(Token(*word, found[at].start(), found[at + length - 1].end()))
        at += length
    return row


def _phrase(words: tuple[str, ...], at: int, lexicon: Lexicon) -> tuple[int, Word] | None:
    for length in range(min(lexicon.longest.get(words[at], 0), len(words) - at), 0, -1):
        if word := lexicon.words.get(words[at : at + length]):
            return length, word
    return None


def _han_number(words: tuple[str, ...], at: int) -> tuple[int, Word] | None:
    length = 0
    while length < 4 and at + length < len(words) and words[at + length] in _HAN_NUMERALS:
        length += 1
    if not length:
        return None
    written = "".join(words[at : at + length]).replace("两", "二").replace("零", "〇")
    tens, ten, ones = written.partition("十")
    figures = (tens or "一") + (ones or "〇") if ten else written
    if "十" in figures:
        return length, _OTHER
    value = int("".join(str(HAN_DIGITS.index(figure)) for figure in figures))
    return length, Word("year" if value >= 1000 else "number", value)


def _lone(token: str, language: str, today: date) -> Word:
    if not token[0].isdecimal():
        return _PUNCTUATION.get(token, _OTHER)
    if number := _NUMBER.fullmatch(token):
        value = int(number[1])
        return Word("ordinal" if number[2] else "year" if value >= 1000 else "number", value)
    if figures := _FIGURES.fullmatch(token):
        return _figures(figures, language, today)
    return _OTHER


def _figures(figures: re.Match[str], language: str, today: date) -> Word:
    one, two, three = int(figures[1]), int(figures[3]), int(figures[4])
    year = three if len(figures[4]) == 4 else today.year + 10 - (today.year + 10 - three) % 100
    if len(figures[1]) == 4:
        year, month, day = one, two, three
    elif two > 12:
        month, day = one, two
    elif one > 12 or one == two or figures[2] == "." or language != "en":
        month, day = two, one
    else:
        return _OTHER  # 3/4/2023 is March to some writers of English and April to others
    try:
        return Word("figures", date(year, month, day).toordinal())
    except ValueError:
        return _OTHER
