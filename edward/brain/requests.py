"""The parts that requests share. Each topic declares its own requests from these."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from edward import limits
from edward.access import Action
from edward.errors import BadInput
from edward.language.dates import parse_bound

MOST_FIELDS = 32


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text


def _printable(name: str) -> str:
    if not name.isprintable():
        raise ValueError("has a character that cannot be shown")
    return name


def time_from(text: str, clock: time = time()) -> datetime:
    """An ISO 8601 time with a fixed offset. A bare day is at `clock`; no offset means this machine's."""
    try:
        at = datetime.fromisoformat(text.strip().upper())
        if is_day(text):
            at = datetime.combine(at, clock)
        if not date.min.year < at.year < date.max.year:
            raise ValueError
        offset = (at if at.tzinfo else at.astimezone()).utcoffset() or timedelta()
    except (ValueError, OverflowError, OSError):
        raise ValueError("is not an ISO 8601 time such as 2024-05-08 or 2024-05-08T13:56:00+01:00") from None
    if abs(offset) > timedelta(hours=18):
        raise ValueError("has an offset of more than 18 hours")
    # Offsets before standard time have seconds, which Neo4j's driver cannot send.
    return at.replace(tzinfo=timezone(timedelta(minutes=round(offset.total_seconds() / 60))))


def is_day(text: str) -> bool:
    try:
        date.fromisoformat(text.strip())
    except ValueError:
        return False
    return True


def asked_at(text: str) -> datetime:
    """The time of a question. Asking on a day sees all of that day."""
    return time_from(text, time.max)


def _iso_time(text: str) -> str:
    time_from(text)
    return text


Name = Annotated[str, StringConstraints(max_length=limits.NAME_CHARS), AfterValidator(_filled)]
MindName = Annotated[
    str, StringConstraints(max_length=limits.MIND_CHARS), AfterValidator(_filled), AfterValidator(_printable)
]
Text = Annotated[str, StringConstraints(max_length=limits.LINE_CHARS), AfterValidator(_filled)]
Query = Annotated[str, StringConstraints(max_length=limits.QUERY_CHARS), AfterValidator(_filled)]
IsoTime = Annotated[str, StringConstraints(max_length=64), AfterValidator(_iso_time)]
Limit = Annotated[int, Field(ge=1, le=1000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Shape(BaseModel):
    """An unknown field is refused, since dropping a misspelt one would lose what it held."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, given: Any) -> Any:
        # Each unknown field would get an error of its own, and a million of those take a gigabyte.
        if isinstance(given, dict) and len(given) > MOST_FIELDS:
            raise ValueError(f"has more than {MOST_FIELDS} fields")
        return given

    def also_needs(self) -> tuple[Action, ...]:
        """What this request needs of a token, besides what its route does."""
        return ()


class Request(Shape):
    mind: MindName = "default"


class Period(Request):
    since: Name | None = None
    """A day or time in ISO 8601, or in words such as `last March`."""
    until: Name | None = None

    def bounds(self, now: datetime) -> tuple[date | None, date | None]:
        """Both ends, included. One that names a time of day is a datetime, and any other a day."""
        since, until = _bound(self.since, now, "first"), _bound(self.until, now, "last")
        if since and until and type(since) is type(until) and since > until:
            raise BadInput("`since` is later than `until`.")
        return since, until


def _bound(text: str | None, now: datetime, end: str) -> date | None:
    if text is None:
        return None
    with suppress(ValueError):
        if ":" in text:
            return time_from(text)
    day: date = getattr(parse_bound(text, now), end)
    return day


def explain(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors, as a sentence that names the field and does not quote its value."""
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON ({error['ctx']['error']})."
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    field = place.lstrip(".")[:200].encode(errors="replace").decode() or "The request"
    context = error.get("ctx", {})
    problems = {
        "missing": "is missing",
        "extra_forbidden": "is not a field that Edward knows",
        "value_error": context.get("error"),
        "string_too_long": f"is longer than the limit of {context.get('max_length', 0):,} characters",
        "too_long": f"has more than the limit of {context.get('max_length', 0):,} items",
        "too_short": "is empty",
        "string_unicode": "is not valid Unicode",
        "model_attributes_type": "must be a JSON object",
    }
    problem = problems.get(error["type"]) or error["msg"].replace("Input should", "must", 1)
    return f"{field} {problem}."
