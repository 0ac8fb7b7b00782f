"""Dates and times as files write them."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo

from tzlocal import get_localzone

from edward.errors import BadInput
from edward.importers.entries import UNKNOWN_TIME, Options

Order = Literal["dmy", "mdy", "ymd"]

_DATE = (
    r"(?P<a>[RH]?\d{1,4})[./年년-] ?(?P<b>\d\d?)[./月월-] ?(?P<c>\d{1,4})(?!\d)"
    r"[.日일]?(?: ?(?:BE|[гр]\.))?"
)
_PERIOD = r"[^\d\s\[\]:,،/+-][^\d\[\]:,،/+-]{0,17}?"
_TIME = (
    rf"(?:(?P<before>{_PERIOD}) ?)??(?P<hour>\d\d?)(?:[:.]| ?h ?)(?P<minute>\d\d)"
    rf"(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?(?: ?(?P<after>{_PERIOD}))?(?: ?(?P<offset>[+-]\d\d:?\d\d))?"
)
_STAMPS = (re.compile(rf"{_DATE}(?:(?:[,،]? |T|, ?| - ){_TIME})?"), re.compile(rf"{_TIME}[,،]? {_DATE}"))
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.,]*(Z|[+-][\d:]+)?")
_PLAIN_SPACES = str.maketrans("\u202f\u00a0\u2009", "   ", "\u200e\u200f\u202a\u202b\u202c\u061c\ufeff")
_ERAS = {"R": 2018, "H": 1988}
_BUDDHIST_ERA = 543
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_CLEAR_LEAD = 50

# The first hour of the twelve that each word can mean. Words are lower-cased and lose dots and spaces.
_PERIODS = {
    word: first_hour
    for first_hour, words in {
        0: "am vorm vormittags morgens fm ap dop de öö πμ дп ص صباحًا قظ 上午 早上 清晨 "
        "凌晨 午前 오전 새벽 sa pagi pg "
        "delamañana delamadrugada damanhã damadrugada inthemorning утра पूर्वाह्न सुबह",
        10: "mittags 中午 noon siang दोपहर delmediodía",
        12: "pm nachm nachmittags abends em ip odp du ös μμ пп م مساءً بظ 下午 傍晚 "
        "午後 오후 저녁 ch sore ptg "
        "delatarde datarde intheafternoon intheevening дня вечера अपराह्न शाम",
        18: "nachts 晚上 半夜 밤 malam delanoche danoite atnight ночи रात midnight",
    }.items()
    for word in words.split()
}
_NO_PERIOD = frozenset({"", "uhr", "h", "hs", "hrs", "kl", "klo", "น", "ч", "at", "um", "à", "às", "alas"})
_UNIVERSAL = frozenset({"z", "utc", "gmt"})
# Trying all of dateparser's languages is slow, and finds months in ordinary words.
_LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs ru uk tr el hu ro id"
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


def zone_named(name: str | None) -> tzinfo:
    """A zone by name or offset; the machine's own when none is given."""
    if not name:
        return get_localzone()
    try:
        if re.fullmatch(r"[+-]\d\d:?\d\d", name):
            return datetime.strptime(name, "%z").tzinfo or UTC
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise BadInput(f"There is no time zone {name!r}; give one such as Europe/Lisbon or +02:00.") from None


def stamp_in(written: str) -> re.Match[str] | None:
    """Matches a date in figures, with or without a time."""
    written = _plain(written)
    return _STAMPS[0].fullmatch(written) or _STAMPS[1].fullmatch(written)


def _plain(written: str) -> str:
    return (written if written.isascii() else written.translate(_PLAIN_SPACES)).strip()


def in_words(written: str) -> date | None:
    """A whole date with its month's name, in any common language and century."""
    if len(written) > 80 or not re.search(r"\d", written):
        return None
    words = re.findall(r"[^\W\d]{3,}", written.lower())
    # dateparser is slow to give up on what is no date.
    if not words or _names_of(_MONTHS).isdisjoint(words):
        return None
    import dateparser  # Slow to load, and most files write their dates in figures.

    found: datetime | None = dateparser.parse(
        written,
        languages=_LANGUAGES.split(),
        settings={
            "REQUIRE_PARTS": ["day", "month", "year"],
            "PARSERS": ["absolute-time"],
            "PREFER_DATES_FROM": "past",
        },
    )
    return found.date() if found and not re.search(r"\d:\d\d|\d ?[ap]m\b", written, re.IGNORECASE) else found


def is_month(word: str) -> bool:
    return word.lower() in _names_of(_MONTHS)


def is_weekday(word: str) -> bool:
    return word.lower() in _names_of(_WEEKDAYS)


def is_time_of_day(stamp: re.Match[str]) -> bool:
    """Whether the words around a stamp's time are such as "pm", and not part of a text."""
    words = (re.sub(r"[.\s]", "", word or "").lower() for word in stamp.group("before", "after"))
    return all(word in _PERIODS or word in _NO_PERIOD or word in _UNIVERSAL for word in words)


@cache
def _names_of(english: str) -> frozenset[str]:
    from dateparser.languages.loader import default_loader

    locales = default_loader.get_locales(languages=_LANGUAGES.split())
    return frozenset(name for locale in locales for word in english.split() for name in locale.info[word])


class Clock:
    """Reads the times of one file."""

    def __init__(self, options: Options) -> None:
        self.zone = options.timezone
        self.order: Order = "mdy" if options.day_first is False else "dmy"
        self._told = options.day_first is not None

    def settle(self, written: Iterable[object]) -> None:
        """Decides the order of day and month once for the file: by its own dates, else by the user's word."""
        votes: Counter[Order] = Counter()
        doubtful = None
        for value in written:
            stamp = stamp_in(value) if isinstance(value, str) else None
            if not stamp or len(stamp["a"]) > 2 or stamp["a"][0] in _ERAS:
                continue
            first, second = int(stamp["a"]), int(stamp["b"])
            if max(first, second) > 12:
                votes["dmy" if first > 12 else "mdy"] += 1
                if abs(votes["dmy"] - votes["mdy"]) >= _CLEAR_LEAD:
                    break
            elif first != second:
                doubtful = doubtful or stamp.string
        if votes["dmy"] != votes["mdy"]:
            self.order = votes.most_common(1)[0][0]
        elif doubtful and not self._told:
            raise BadInput(
                f"Its dates, such as {doubtful!r}, do not show whether the day or the month comes first; "
                "say which with --day-first or --month-first."
            )

    def parse(self, written: object) -> date | None:
        """A day, or a time that has a zone only if it was written with one. None when nothing is written."""
        text = "" if written is None else _plain(str(written))
        if text.lower() in ("", UNKNOWN_TIME, "null", "none", "n/a", "na", "nan", "-"):
            return None
        try:
            if _ISO.fullmatch(text):
                return datetime.fromisoformat(text)
            if re.fullmatch(r"-?\d+(\.\d+)?([eE]\+?\d+)?", text):
                return self._from_number(Decimal(text))
            if stamp := stamp_in(text):
                return self._from_stamp(stamp)
            if found := in_words(text):
                return found
        except (ValueError, ArithmeticError, OSError):
            pass
        raise BadInput(f"{text[:60]!r} is not a date that Edward can read; write it like 2024-03-31T18:30.")

    def at(self, written: object) -> str:
        """An event's `at`. A time without a zone is the user's local time."""
        return self.format(self.parse(written))

    def local(self, written: object) -> str:
        """An event's `at`, for a format that keeps UTC wherever the user was."""
        moment = self.parse(written)
        if isinstance(moment, datetime):
            moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(self.zone)
        return self.format(moment)

    def in_zone(self, name: object) -> "Clock":
        """A clock for an entry that names its own zone. The instant is right in any zone."""
        clock = copy(self)
        if name:
            with suppress(BadInput):
                clock.zone = zone_named(re.sub(r"^GMT(?=[+-]\d\d:?\d\d)", "", str(name)))
        return clock

    def format(self, moment: date | None) -> str:
        if not isinstance(moment, datetime):
            return moment.isoformat() if moment else UNKNOWN_TIME
        moment = moment if moment.tzinfo else moment.replace(tzinfo=self.zone)
        offset = moment.utcoffset() or timedelta()
        if not offset.seconds % 60:
            return moment.isoformat()
        # Before standard time a zone's offset has seconds, which ISO 8601 cannot write.
        return moment.replace(
            tzinfo=timezone(timedelta(minutes=round(offset.total_seconds() / 60)))
        ).isoformat()

    def _from_number(self, number: Decimal) -> date:
        if re.fullmatch(r"[12]\d{3}[01]\d[0-3]\d", str(number)):
            return date.fromisoformat(str(number))
        if 10_000 <= number < 100_000:
            moment = SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
            return moment if number % 1 else moment.date()
        if abs(number) < 10**8:
            raise ValueError(number)
        while abs(number) >= 10**11:
            number /= 1000
        return datetime.fromtimestamp(float(number), UTC).astimezone(self.zone)

    def _from_stamp(self, stamp: re.Match[str]) -> date:
        first = stamp["a"]
        order = "ymd" if len(first) > 2 or first[0] in _ERAS else self.order
        parts = dict(zip(order, stamp.group("a", "b", "c"), strict=True))
        day = date(self.year(parts["y"]), int(parts["m"]), int(parts["d"]))
        if not stamp["hour"]:
            return day
        hour, zone = int(stamp["hour"]), None
        for word in stamp.group("before", "after"):
            word = re.sub(r"[.\s]", "", word or "").lower()
            if word in _PERIODS:
                hour = hour if hour > 12 else (_PERIODS[word] + (hour - _PERIODS[word]) % 12) % 24
            elif word in _UNIVERSAL:
                zone = zone_named("+00:00")
            elif word not in _NO_PERIOD:
                raise ValueError(word)
        zone = zone_named(stamp["offset"]) if stamp["offset"] else zone
        return datetime.combine(day, time(hour, int(stamp["minute"]), int(stamp["second"] or 0)), zone)

    def year(self, written: str) -> int:
        if written[0] in _ERAS:
            return _ERAS[written[0]] + int(written[1:])
        year = int(written)
        if len(written) <= 2:
            return year + (2000 if year <= date.today().year % 100 + 1 else 1900)
        return year - _BUDDHIST_ERA if 2400 < year < 2700 else year
