"""The words of dates. Each is a kind of token and a value, so one grammar reads every language.

The words are in `words.toml`, and in dateparser's copy of the Unicode CLDR: months, weekdays, "yesterday".
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
DAY, WEEK, MONTH, YEAR, WEEKEND = range(5)
HAN = "\u3400-\u9fff〇"
HAN_DIGITS = "〇一二三四五六七八九"

_TABLES = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
# A name_month may be a person (April, Jan), and a weak_month any word (may, dec). Figures are a whole date.
_UNLISTED = "month name_month weak_month holiday number year figures comma dot slash"
KINDS = sorted({*_UNLISTED.split(), *(kind for table in _TABLES.values() for kind in table)})
_CUE_KINDS = (
    "month name_month weak_month weekday unit season near_day holiday near_year near_month month_mark"
)
_HOLIDAYS = {"christmas": 1225, "christmas day": 1225, "christmas eve": 1224, "boxing day": 1226}
_HOLIDAYS |= {"new year's eve": 1231, "new year's day": 101, "valentine's day": 214, "halloween": 1031}
# The feasts that move are days from Western Easter Sunday.
_HOLIDAYS |= {"easter": 0, "easter sunday": 0, "good friday": -2, "easter monday": 1}
_HOLIDAYS |= {"ostersonntag": 0, "karfreitag": -2, "ostermontag": 1, "viernes santo": -2}
# These mean something else in another language, so they count only in their own.
_AT_HOME_ONLY = {"hier", "mars", "mayo", "an", "once", "été", "sept", "elf", "tag", "tage", "julio"}
_ALSO_NAMES = (4, 5, 6, 8)
_RELATIVE = re.compile(r"(in )?(\d) day(?: ago)?")
_PIECE = re.compile(
    r"(?<![\d.,:-])(?:\d{4}-\d\d-\d\d(?=/)|(?<!/)(?:\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)(?![\d/]|[.-]\d)"
    r"|(?:(?<!/)|(?<=-\d\d/))\d{4}[-/.]\d\d?[-/.]\d\d?(?![\d/]|[.-]\d))"
    rf"|\d+(?:[.:]\d+)*[a-zA-Z]*|[{HAN}]|[lL]['’]|[^\W\d_{HAN}]+|\S"
)
pieces = _PIECE.finditer


class Word(NamedTuple):
    kind: str
    value: int = 0


class Lexicon(NamedTuple):
    words: dict[tuple[str, ...], Word]
    longest: dict[str, int]  # for each first piece, the most pieces in a phrase that it opens
    cues: frozenset[str]  # no date can be written without one of these, or a digit


def plain(piece: str) -> str:
    return piece.lower().replace("’", "'")


@cache
def lexicon(language: str) -> Lexicon:
    """The language's own words over those of the others, as a short line's language is easily mistaken."""
    words: dict[tuple[str, ...], Word] = {}
    holidays = [(phrase, Word("holiday", day)) for phrase, day in _HOLIDAYS.items()]
    for code in ("fr", "es", "de", "zh", "en", language):
        for phrase, word in (*_locale_words(code), *_table_words(code), *holidays):
            if code == language or code == "en" or phrase.lower() not in _AT_HOME_ONLY:
                words[tuple(plain(piece[0]) for piece in pieces(phrase))] = word
    longest = {key[0]: len(key) for key in sorted(words, key=len)}
    cues = frozenset(_cue(key) for key, word in words.items() if word.kind in _CUE_KINDS.split())
    return Lexicon(words, longest, cues)


def _cue(phrase: tuple[str, ...]) -> str:
    return max(reversed(phrase), key=lambda piece: (piece not in ("this", "day"), len(piece)))


def _table_words(code: str) -> Iterator[tuple[str, Word]]:
    for kind, listed in _TABLES.get(code, {}).items():
        first, _, entries = listed.rpartition(":")
        for value, entry in enumerate(entries.split("|"), int(first or 0)):
            yield from ((phrase, Word(kind, value)) for phrase in entry.split(",") if phrase.strip())


def _locale_words(code: str) -> Iterator[tuple[str, Word]]:
    info = _locale(code)
    for value, month in enumerate(MONTHS.split(), 1):
        for name in map(str.lower, info.get(month, ()) if code != "zh" else ()):
            full = len(name) >= max(map(len, info[month])) or len(name) > 4
            if full and name not in ("march", "may"):
                yield name, Word("name_month" if value in _ALSO_NAMES else "month", value)
            elif code == "en":
                yield name, Word("weak_month", value)
    for value, weekday in enumerate(WEEKDAYS.split()):
        names = info.get(weekday, ())
        yield from ((name, Word("weekday", value)) for name in names if len(name) > 4 or code == "zh")
    for value, unit in enumerate(("day", "week", "month", "year")):
        yield from ((name, Word("unit", value)) for name in info.get(unit, ()) if len(name) > 2)
    for meaning, phrases in info.get("relative-type", {}).items():
        if days := _RELATIVE.fullmatch(meaning):
            yield from ((name, Word("near_day", int(days[2]) * (1 if days[1] else -1))) for name in phrases)


def _locale(code: str) -> dict[str, Any]:
    from dateparser.data.languages_info import language_order

    if code not in language_order:
        return {}
    info: dict[str, Any] = import_module(f"dateparser.data.date_translation_data.{code}").info
    return info
