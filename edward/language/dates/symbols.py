"""Text as a row of date symbols. Besides the lexicon's: N a number, Y a year, D a date in figures."""

import re
from datetime import date
from typing import NamedTuple

from edward.language.dates.lexicon import HAN, HAN_DIGITS, Lexicon, Word, plain, tokens

_CUE = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+|\d{{4}}|\d/\d")
_NUMBER = re.compile(r"(\d{1,4})(st|nd|rd|th|er)?")
_FIGURES = re.compile(r"(\d{4}|\d\d?(?=/.*/\d\d$|.*\d{4}$))([-/.])(\d\d?)\2(\d{1,4})")
_HAN_NUMERALS = frozenset(HAN_DIGITS + "十两零")
_OTHER = Word("x")
_PUNCTUATION = {",": Word(","), ".": Word(".")}


class Symbol(NamedTuple):
    letter: str
    value: int
    start: int
    end: int


def may_hold_a_date(text: str, lexicon: Lexicon) -> bool:
    cues = _CUE.findall(text.lower())
    return not lexicon.cues.isdisjoint(cues) or any(cue[0].isdigit() for cue in cues)


def symbols(text: str, lexicon: Lexicon, language: str, today: date) -> list[Symbol]:
    found = list(tokens(text))
    words = tuple(plain(token[0]) for token in found)
    row, at = [], 0
    while at < len(words):
        length, word = (
            _phrase(words, at, lexicon) or _han_number(words, at) or (1, _lone(words[at], language, today))
        )
        if word.symbol == "m" and found[at][0].istitle():
            word = Word("n", word.value)
        row.append(Symbol(*word, found[at].start(), found[at + length - 1].end()))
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
    return length, Word("Y" if value >= 1000 else "N", value)


def _lone(token: str, language: str, today: date) -> Word:
    if not token[0].isdecimal():
        return _PUNCTUATION.get(token, _OTHER)
    if number := _NUMBER.fullmatch(token):
        value = int(number[1])
        return Word("O" if number[2] else "Y" if value >= 1000 else "N", value)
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
        return Word("D", date(year, month, day).toordinal())
    except ValueError:
        return _OTHER
