"""Storing, listing, editing and forgetting lines and Moments."""

from typing import Annotated

from pydantic import Field

from edward import limits
from edward.access import Action
from edward.replies.days import DayPage, Digest
from edward.replies.lines import Captured, Forgotten, LineList, LineReply, MomentList, Snapshot
from edward.requests.base import Limit, Name, Offset, Operation, Period, Query, Read, Request, Text
from edward.requests.events import GivenVad, TimeSaid
from edward.requests.messages import EventOrMessage


class Capture(Request):
    """Stores lines, all or none. They can be recalled when this returns, and are learned soon after."""

    operation = Operation("POST /capture", "write", Captured)
    events: Annotated[list[EventOrMessage], Field(min_length=1, max_length=limits.BATCH_EVENTS)]
    """Events, or chat messages as `{role, content}`."""

    def also_needs(self) -> tuple[Action, ...]:
        return ("edit",) if any(event.revise for event in self.events) else ()


class Selection(Period):
    """A line must fit all that is given."""

    ids: Annotated[list[Name], Field(max_length=limits.BATCH_EVENTS * 100)] | None = None
    moment: Name | None = None
    import_id: Name | None = None
    source: Name | None = None
    concept: Name | None = None
    query: Query | None = None
    """Lines that have every one of these words, in any inflection."""


class ListLines(Selection, Read):
    """Lines, the latest first."""

    operation = Operation("GET /lines", "read", LineList, "lines()")
    limit: Limit = 50
    offset: Offset = 0
    oldest_first: bool = False


class LinesAround(Read):
    """A line, with those said just before and after it in its Moment."""

    operation = Operation("GET /lines/around", "read", LineList)
    id: Name


class ShowDay(Read):
    """A day's lines under their Moments' titles, with its people and mood."""

    operation = Operation("GET /day", "read", DayPage, "day(day)")
    day: Name | None = None
    """In ISO 8601, or in words such as `yesterday`. Today by default."""
    anniversaries: bool = False
    """Also give this day in earlier years."""
    limit: Limit = 200
    """The most lines to give of a day."""


class ShowDigest(Read):
    """A period's main events, people, changes, mood and plans, in the lines' own sentences."""

    operation = Operation("GET /digest", "read", Digest, "digest(period)")
    period: Name | None = None
    """Such as `2026-03`, `March` or `last week`. The last seven days by default."""


class EditLine(Request):
    """Replaces a line's text, speaker, time or VAD. The old text is unlearned and not kept."""

    operation = Operation("POST /lines/edit", "edit", LineReply, "edit(id, text)")
    id: Name
    text: Text | None = None
    speaker: Name | None = None
    at: TimeSaid | None = None
    vad: GivenVad | None = None


class Forget(Selection):
    """Deletes lines, and unlearns all that they taught. An import does not bring them back."""

    operation = Operation("POST /forget", "delete", Forgotten, "forget(ids)", slow=True)
    confirm: bool = False
    """Needed to forget by anything but `ids`. Without it, the reply shows what would go."""
    up_to: Annotated[int, Field(ge=0)] | None = None

    @property
    def only_shows(self) -> bool:
        return not self.confirm and self.ids is None

    def also_needs(self) -> tuple[Action, ...]:
        return ("read",) if self.only_shows else ()


class ListMoments(Period, Read):
    """Moments, the latest first."""

    operation = Operation("GET /moments", "read", MomentList, "moments()")
    id: Name | None = None
    memories: bool = False
    """Only those that have become a Memory."""
    limit: Limit = 20
    offset: Offset = 0


class Pin(Request):
    """Pins a Moment, which makes it a Memory that stays active; or unpins it."""

    operation = Operation("POST /moments/pin", "edit", MomentList, "pin(moment, pinned)")
    moment: Name
    pinned: bool = True


class ShowSnapshot(Read):
    """The last ingest: its tokens, bundle, each VAD on the way, salience, and the edges it changed."""

    operation = Operation("GET /snapshot", "read", Snapshot)
