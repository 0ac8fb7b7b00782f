"""An event as a caller sends it, and the line that it becomes."""

from datetime import UTC, datetime
from sys import intern
from typing import Annotated, Any, Literal
from uuid import uuid4

import orjson
from pydantic import AfterValidator, Field, StringConstraints

from edward import limits
from edward.model import ASSISTANT, USER, Line, Precision, Vad
from edward.quoting import without_blocks
from edward.requests.base import Name, Shape, Share, Text, is_day, time_from

UNKNOWN = "unknown"


def _time_said(text: str) -> str:
    if text != UNKNOWN:
        time_from(text)
    return text


def _small(metadata: dict[str, Any]) -> dict[str, Any]:
    level: list[Any] = [metadata]
    for _ in range(limits.METADATA_DEPTH):
        nests = (value.values() if isinstance(value, dict) else value for value in level)
        level = [value for nest in nests for value in nest if isinstance(value, dict | list)]
    if level:
        raise ValueError(f"is nested more than {limits.METADATA_DEPTH} deep")
    try:
        size = len(orjson.dumps(metadata))
    except orjson.JSONEncodeError as error:
        raise ValueError(f"cannot be stored as JSON ({error})") from None
    if size > limits.METADATA_BYTES:
        raise ValueError(f"is larger than {limits.METADATA_BYTES:,} bytes")
    return metadata


Metadata = Annotated[dict[str, Any], AfterValidator(_small)]
TimeSaid = Annotated[str, StringConstraints(max_length=64), AfterValidator(_time_said)]


class GivenVad(Shape):
    """What is left out is appraised from the text."""

    valence: Share | None = None
    arousal: Share | None = None
    dominance: Share | None = None

    def over(self, appraised: Vad) -> Vad:
        return appraised._replace(**self.model_dump(exclude_none=True))


class Event(Shape):
    text: Text
    """Kept word for word, but for a block that Edward itself gave."""
    id: Name | None = None
    """Unique in its mind. Sending it again stores nothing new."""
    speaker: Name | None = None
    """`user` by default. `assistant` marks an agent's words."""
    at: TimeSaid | None = None
    """An ISO 8601 time or day, or `unknown`. Now, by default."""
    episode: Annotated[Name, Field(coerce_numbers_to_str=True)] | None = None
    project: Name | None = None
    source: Name | None = None
    kind: Literal["said", "decision", "preference", "gotcha"] = "said"
    vad: GivenVad | None = None
    metadata: Metadata | None = None
    revise: bool = False
    """A known id with other text replaces that line, which keeps its earlier text."""

    def line(self, now: datetime, import_id: str | None = None) -> Line:
        at, precision = _when(self.at, now)
        speaker = self.speaker or USER
        return Line(
            id=self.id or uuid4().hex[:20],
            text=without_blocks(self.text),
            at=at,
            precision=precision,
            speaker=intern(speaker.lower() if speaker.lower() in (USER, ASSISTANT) else speaker),
            episode=self.episode and intern(self.episode),
            project=self.project and intern(self.project),
            source=intern(self.source or "capture"),
            kind=self.kind,
            metadata=self.metadata or {},
            import_id=import_id,
        )


def _when(said: str | None, now: datetime) -> tuple[datetime, Precision]:
    if said is None or said == UNKNOWN:
        return time_from(now.isoformat()), "exact" if said is None else "unknown"
    # A day is the same day wherever it is imported, so it takes no zone from this machine.
    return (time_from(said).replace(tzinfo=UTC), "day") if is_day(said) else (time_from(said), "exact")
