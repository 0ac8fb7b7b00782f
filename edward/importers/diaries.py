"""Tells a date that begins an entry from one that only happens to open a line within an entry."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from edward.errors import BadInput
from edward.importers.times import Clock

_FAR_DAYS = 300


class DatedLine(NamedTuple):
    number: int
    written: str  # its date
    rest: str  # the text after the date
    style: str  # how the date is set out; a diary keeps to one way
    opens: bool  # it follows a blank line
    certain: bool  # nothing but an entry's heading looks like this
    after_text: bool = True  # there is text between it and the dated line before
    remark: str = ""  # its heading, where that says more than a date


def entry_starts(dated: Sequence[DatedLine], clock: Clock) -> list[DatedLine]:
    if all(line.certain for line in dated):
        return list(dated)
    days = [_day(line, clock) for line in dated]
    styles = Counter(line.style for line in dated)
    usual = dated[0].style
    # For each line, the day of the next in the usual style.
    following: list[int | None] = [None]
    for line, day in zip(dated[:0:-1], days[:0:-1], strict=True):
        following.append(day if line.style == usual else following[-1])
    starts, run = [dated[0]], [days[0]]
    for line, day, after in list(zip(dated, days, reversed(following), strict=True))[1:]:
        if line.certain or day is None or run[-1] is None:
            begins = True
        elif line.style == starts[-1].style:
            begins = not _is_stray(day, run[-1], after, run[-2] if len(run) > 1 else None, line)
        elif not line.after_text and after is None:
            begins = True
        else:
            in_order = run[-1] <= day <= (run[-1] + _FAR_DAYS if after is None else after)
            begins = line.style == usual or (in_order and styles[line.style] > 2 * styles[usual])
            begins = begins or (in_order and line.opens)
        if begins:
            starts.append(line)
            run.append(day)
    return starts


def _is_stray(day: int, last: int, after: int | None, before: int | None, line: DatedLine) -> bool:
    """Whether `day` lies far outside the run of the entries around it, which may go either way."""
    if abs(day - last) < _FAR_DAYS:
        return False
    if after is not None:
        return not min(last, after) <= day <= max(last, after) and 2 * abs(after - last) < abs(day - last)
    if before is None:
        return day < last and not line.opens
    return (day < last) != (last < before) and 2 * abs(last - before) < abs(day - last)


def _day(line: DatedLine, clock: Clock) -> int | None:
    try:
        moment: date | None = clock.parse(line.written)
    except BadInput:
        return None  # Reading its entry reports this.
    return moment.toordinal() if moment else None
