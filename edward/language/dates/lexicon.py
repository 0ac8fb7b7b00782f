"""The words of dates. Each stands for a one-letter symbol and a value, so one grammar reads every language.

Months, weekdays, units and words such as "yesterday" come from dateparser's copy of the Unicode CLDR.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
DAY, WEEK, MONTH, YEAR, WEEKEND = range(5)
FOR, ARRANGED_FOR = 1, 2  # values of the symbol p
HAN = "\u3400-\u9fff〇"
HAN_DIGITS = "〇一二三四五六七八九"

# Entries are split at "|", and their place gives their value, counted from the number beside them.
_Table = dict[str, tuple[int, str]]
_TABLES: dict[str, _Table] = {
    # L before a unit and l after it: last, this, next.  K: the past.  A after a count and P before it: ago.
    # a: before, after.  c: a count.  v: a vague count.  O: an ordinal.  S: a season.  H: a holiday.
    # G: early, mid, late.  R: days from today.  i: in.  p: on.  s: since.  b: from.  t: to.  u: until.
    # y, j: a year or month from this one.  o, d: month and day, after their number.
    # &: and.  f: filler.  x: looks like a date and is none.
    "en": {
        "L": (-1, "last,previous,this past|this|next,coming,this coming"),
        "K": (0, "past,the last,the past"),
        "A": (-1, "ago,back||from now"),
        "a": (-1, "before,prior to||after"),
        "c": (
            1,
            "a,an,one|two,a couple,a couple of,couple of|three|four|five|six|seven|eight|nine|ten|"
            "eleven|twelve",
        ),
        "v": (3, "a few,few,some,several"),
        "O": (1, "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"),
        "U": (0, "days|weeks|months|years|weekend,weekends"),
        "W": (0, "|tues||thurs|fri"),
        "S": (0, "spring|summer|autumn,fall|winter"),
        "G": (0, "early,beginning of,start of|mid,middle of|late,end of"),
        "R": (-1, "last night|tonight,this morning,this afternoon,this evening"),
        "i": (0, "in"),
        "p": (
            0,
            "on,during,over,around,at,throughout|for,by|"
            "moved to,postponed to,postponed until,pushed to,rescheduled to,booked for,"
            "scheduled for,planned for,set for",
        ),
        "s": (0, "since"),
        "b": (0, "between,from"),
        "t": (0, "to,through,-,–"),
        "u": (0, "until,till,up to,as of"),
        "&": (0, "and"),
        "f": (0, "the,of"),
        "x": (0, "till date,spring break,for the weekend"),
    },
    "de": {
        "L": (
            -1,
            "letzte,letzten,letztes,letzter,letztem,vorige,vorigen,voriges,"
            "vergangene,vergangenen,vergangenes|"
            "diese,diesen,dieses,diesem,dieser|nächste,nächsten,nächstes,nächster,kommende,kommenden",
        ),
        "K": (0, "den letzten"),
        "P": (-1, "vor"),
        "a": (1, "nach"),
        "c": (1, "einem,einer|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf"),
        "v": (3, "ein paar,einigen"),
        "U": (WEEKEND, "wochenende"),
        "S": (0, "frühling,frühjahr|sommer|herbst|winter"),
        "G": (0, "anfang|mitte|ende"),
        "R": (0, "heute morgen"),
        "p": (0, "im,am,im jahr"),
        "s": (0, "seit"),
        "b": (0, "zwischen,von,vom"),
        "u": (0, "bis"),
        "&": (0, "und"),
        "f": (0, "dem,den,zum"),
        "x": (0, "guten morgen,am morgen,jeden morgen,der morgen,den morgen"),
    },
    "es": {
        "L": (0, "este,esta|próximo,próxima"),
        "l": (-1, "pasado,pasada||que viene"),
        "K": (0, "últimos,últimas"),
        "P": (-1, "hace||dentro de"),
        "a": (-1, "antes de,antes del||después de,después del"),
        "c": (1, "un,una|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce"),
        "v": (3, "unos,unas"),
        "U": (0, "días|semanas|meses|años|fin de semana"),
        "S": (0, "primavera|verano|otoño|invierno"),
        "R": (-1, "anoche,ayer por la mañana|esta mañana,esta tarde,esta noche||pasado mañana"),
        "p": (0, "en,durante"),
        "s": (0, "desde"),
        "b": (0, "entre"),
        "u": (0, "hasta"),
        "&": (0, "y"),
        "f": (0, "de,del,el,la"),
        "x": (0, "la mañana,cada mañana,una mañana"),
    },
    "fr": {
        "L": (0, "ce,cet,cette"),
        "l": (-1, "dernier,dernière,passé,passée||prochain,prochaine"),
        "P": (-1, "il y a||dans"),
        "a": (-1, "avant||après"),
        "c": (1, "un,une|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze"),
        "v": (3, "quelques"),
        "U": (0, "jours|semaines|mois|an,ans,années|week-end"),
        "S": (0, "printemps|été|automne|hiver"),
        "R": (0, "ce matin,ce soir"),
        "p": (0, "en,au,pendant"),
        "s": (0, "depuis"),
        "b": (0, "entre,du"),
        "u": (0, "jusqu'au,jusqu'à,jusqu'en"),
        "&": (0, "et"),
        "f": (0, "le,la,l',de"),
    },
    "zh": {
        "L": (-2, "上上,上上个|上,上个|这,这个,本|下,下个|下下,下下个"),
        "K": (0, "过去,最近"),
        "A": (-1, "前,以前,之前||后,以后,之后"),
        "v": (3, "几"),
        "U": (0, "天|周,星期,个星期,礼拜|个月,個月|年|周末"),
        "o": (0, "月"),
        "S": (0, "春天,春季|夏天,夏季|秋天,秋季|冬天,冬季"),
        "R": (-1, "昨晚,昨日|今晚,今早,今日|明晚,明早,明日"),
        "j": (-2, "上上个月|上月,上个月|本月,这个月|下月,下个月"),
        "y": (-2, "前年|去年|今年|明年|后年"),
        "d": (0, "日,号,號"),
        "b": (0, "从"),
        "t": (0, "到,至"),
        "f": (0, "的,份"),
        "x": (0, "如今,晚上,早上,马上,一下"),
    },
}
_HOLIDAYS = {
    "christmas": 1225,
    "christmas day": 1225,
    "christmas eve": 1224,
    "new year's eve": 1231,
    "new year's day": 101,
    "valentine's day": 214,
    "halloween": 1031,
}
# These mean something else in another language, so they count only in their own.
_AT_HOME_ONLY = frozenset(
    {"hier", "mars", "mayo", "an", "once", "été", "sept", "elf", "tag", "tage", "julio"}
)
# These are also names, verbs or short for other things, so they need a number or a preposition beside them.
_DOUBTFUL_MONTHS = frozenset({"march", "may"})
_RELATIVE = re.compile(r"(in )?(\d) day(?: ago)?")


class Word(NamedTuple):
    symbol: str
    value: int = 0


@dataclass(frozen=True, slots=True)
class Lexicon:
    words: dict[tuple[str, ...], Word]
    longest: dict[str, int]  # for each first token, the most tokens in a phrase that it opens
    cues: frozenset[str]  # no date can be written without one of these, or a digit


def tokens(text: str) -> Iterator[re.Match[str]]:
    return _TOKEN.finditer(text)


_TOKEN = re.compile(
    r"(?<![\d.,/:-])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)(?![\d/]|[.-]\d)"
    rf"|\d+(?:[.:]\d+)*[a-zA-Z]*|[{HAN}]|[lL]['’]|[^\W\d_{HAN}]+|\S"
)


def plain(token: str) -> str:
    return token.lower().replace("’", "'")


@cache
def lexicon(language: str) -> Lexicon:
    """The language's own words over those of the others, as a short line's language is easily mistaken."""
    words: dict[tuple[str, ...], Word] = {}
    for code in ("fr", "es", "de", "zh", "en", language):
        for phrase, word in (*_locale_words(code), *_table_words(_TABLES.get(code, {}))):
            if code == language or code == "en" or phrase not in _AT_HOME_ONLY:
                words[tuple(plain(token[0]) for token in tokens(phrase))] = word
    for phrase, day in _HOLIDAYS.items():
        words[tuple(token[0] for token in tokens(phrase))] = Word("H", day)
    longest: dict[str, int] = {}
    for key in words:
        longest[key[0]] = max(longest.get(key[0], 0), len(key))
    cues = frozenset(_cue(key) for key, word in words.items() if word.symbol in "MmWUSRHyjo")
    return Lexicon(words, longest, cues)


def _cue(phrase: tuple[str, ...]) -> str:
    return max(reversed(phrase), key=lambda token: (token not in ("this", "day"), len(token)))


def _table_words(table: _Table) -> Iterator[tuple[str, Word]]:
    for symbol, (first, entries) in table.items():
        for value, entry in enumerate(entries.split("|"), first):
            yield from ((phrase, Word(symbol, value)) for phrase in entry.split(",") if phrase)


def _locale_words(code: str) -> Iterator[tuple[str, Word]]:
    info = _locale(code)
    for value, month in enumerate(MONTHS.split(), 1):
        for name in map(str.lower, info.get(month, ()) if code != "zh" else ()):
            full = len(name) >= max(map(len, info[month])) or len(name) > 4
            if full or code == "en":
                yield name, Word("M" if full and name not in _DOUBTFUL_MONTHS else "m", value)
    for value, weekday in enumerate(WEEKDAYS.split()):
        names = info.get(weekday, ())
        yield from ((name.lower(), Word("W", value)) for name in names if len(name) > 4 or code == "zh")
    for value, unit in enumerate(("day", "week", "month", "year")):
        yield from ((name.lower(), Word("U", value)) for name in info.get(unit, ()) if len(name) > 2)
    for meaning, phrases in info.get("relative-type", {}).items():
        if days := _RELATIVE.fullmatch(meaning):
            yield from (
                (phrase.lower(), Word("R", int(days[2]) * (1 if days[1] else -1))) for phrase in phrases
            )


def _locale(code: str) -> dict[str, Any]:
    from dateparser.data.languages_info import language_order

    if code not in language_order:
        return {}
    info: dict[str, Any] = import_module(f"dateparser.data.date_translation_data.{code}").info
    return info
