"""The parts that requests share."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from edward import limits
from edward.access import OWNER, Action, Grant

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
    except ValueError:
        raise ValueError("is not an ISO 8601 time such as 2024-05-08 or 2024-05-08T13:56:00+01:00") from None
    # Moving a time of the first or last year to another zone could leave the calendar.
    if not date.min.year < at.year < date.max.year:
        raise ValueError(f"is outside the years {date.min.year + 1} to {date.max.year - 1}")
    offset = (at if at.tzinfo else at.astimezone()).utcoffset() or timedelta()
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
Offset = Annotated[int, Field(ge=0, le=2**31)]
Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True, slots=True)
class Operation:
    route: str  # such as "POST /recall"
    needs: Action | tuple[Action, ...]
    reply: Any  # its type; an Iterator is sent as JSON Lines
    library: str = ""  # the library's method, with the fields that it takes by position
    across_minds: bool = False  # only a token for every mind may do it
    owner_here: bool = False  # only the owner's token may do it, and only from the daemon's machine
    slow: bool = False  # it waits in a queue of its own, so that it holds up no recall or write
    mints_id: bool = False  # the library gives it an `id`, so that sending it again is safe

    @property
    def actions(self) -> tuple[Action, ...]:
        return (self.needs,) if isinstance(self.needs, str) else self.needs


class Shape(BaseModel):
    """An unknown field is refused, since dropping a misspelt one would lose what it held."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)
    operation: ClassVar[Operation]

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, given: Any) -> Any:
        # Each unknown field would get an error of its own, and a million of those take a gigabyte.
        if isinstance(given, dict) and len(given) > MOST_FIELDS:
            raise ValueError(f"has more than {MOST_FIELDS} fields")
        return given

    def also_needs(self) -> tuple[Action, ...]:
        """What this request needs of a token, besides what its operation does."""
        return ()


class Request(Shape):
    mind: MindName = "default"
    _grant: Grant | None = None  # Pydantic would make a deep copy of any other default for each request.

    @property
    def grant(self) -> Grant:
        """The rights of the token that sent it."""
        return self._grant or OWNER

    def sent_by(self, grant: Grant) -> Self:
        self._grant = grant
        return self


class Read(Request):
    """Whatever reads a mind takes a scope, and every field of its reply keeps to it."""

    project: Name | None = None
    """That project's lines, and those with no project."""
    at: IsoTime | None = None
    """The time of asking. Later lines are not seen."""


class Period(Request):
    since: Name | None = None
    """A day or time in ISO 8601, or in words such as `last March`."""
    until: Name | None = None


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
