"""Keeps a mind's mentions linked as its lines come and go."""

import math
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping

from edward.language.words import words
from edward.memory.timeline import Timeline
from edward.model import Head, Line
from edward.profile.history import Report
from edward.profile.labels import usual_label
from edward.profile.linking import Judges, Linker
from edward.profile.mentions import OVER, Guess, Mention, has_mentions, unpack_mentions
from edward.profile.signs import Heard, Said
from edward.profile.weights import fitted_judges

_STOPPED = r"(?i)\b(?:off|stop(?:ped|ping)?(?: taking)?) (?:the |my )?"

Place = tuple[float, int, int]  # a line's time, its seq and its row


class Linked:
    """Later lines carry on from where it stands. After an earlier one, or a removal, it starts again."""

    def __init__(self, timeline: Timeline, stated: Mapping[int, list[Report]], judges: Judges | None) -> None:
        self._timeline, self._stated = timeline, stated
        self._linker = Linker(judges or fitted_judges())
        self._places: list[Place] = []  # in order, of the rows that it has or will take in
        self._done = 0  # how many of those it has taken in
        self._has_mentions: dict[int, bool] = {}  # by row
        self._reports: dict[int, list[Report]] = {}

    def reports(self, row: int) -> list[Report]:
        return self._reports.get(row, [])

    def rows_from(self, rows: Collection[int]) -> set[int]:
        """The rows whose reports may rest on one of `rows`."""
        known = [self._place(row) for row in rows if row in self._has_mentions]
        first = bisect_left(self._places, min(known)) if known else self._done
        return {row for *_, row in self._places[first : self._done]}

    def follow(self, rows: Iterable[int], head: Head, anew: bool) -> set[int]:
        """Takes in `rows`, which with `anew` are all that there are. Returns the rows that it read again."""
        lines = self._timeline.lines
        if anew:
            self._places, self._has_mentions = [], {}
        now = {row: has_mentions(lines[row].reading.claims) for row in rows if row in lines}
        fresh = {row: self._place(row) for row, has in now.items() if self._has_mentions.get(row) != has}
        added = [place for row, place in fresh.items() if row not in self._has_mentions]
        self._has_mentions |= now
        changed: set[int] = set()
        if anew or (fresh and self._done and min(fresh.values()) <= self._places[self._done - 1]):
            changed, self._reports, self._done = set(self._reports), {}, 0
            self._linker.start_again({lines[row].id for row, has in self._has_mentions.items() if has})
        if added:
            self._places = sorted(self._places + added)
        # It stops at the last mention, since the lines that the model has yet to read come after that.
        unlinked = range(len(self._places), self._done, -1) if anew or fresh else ()
        end = next((end for end in unlinked if self._has_mentions[self._places[end - 1][2]]), self._done)
        for *_, row in self._places[self._done : end]:
            self._reports[row] = self._link(row, head)
            changed.add(row)
        self._done = end
        return changed

    def _place(self, row: int) -> Place:
        line = self._timeline.lines[row]
        return -math.inf if line.precision == "unknown" else line.at.timestamp(), line.seq, row

    def _link(self, row: int, head: Head) -> list[Report]:
        linker, line = self._linker, self._timeline.lines[row]
        speaker = _speaker(line, head)
        heard = [self._heard(one, line, head) for one in unpack_mentions(line.reading.claims)]
        at = None if line.precision == "unknown" else line.at
        reports = (
            [Report(claim, at, lines) for claim, lines in linker.read(line, speaker, heard)] if heard else []
        )
        for report in self._stated.get(row, ()):
            linker.note(report.claim, line)
        return reports

    def _heard(self, mention: Mention, line: Line, head: Head) -> Heard:
        speaker = _speaker(line, head)
        if mention.tag == "drug" and re.search(_STOPPED + re.escape(mention.value), line.text):
            # Showing a stopped drug as taken could do harm, so this does not rest on the network alone.
            return Heard(Mention(OVER, mention.value, mention.chance), [], [])
        labels = [
            one._replace(text=usual_label(mention.tag, one.text)) for one in self._spelt_out(mention.labels)
        ]
        owners = [one._replace(text=_owner(one, speaker, head)) for one in self._spelt_out(mention.owners)]
        if mention.tag == "code" and "my" not in words(line.text):
            # A code that is told to a chat is for everyone in it.
            owners = [one._replace(text="") if one.text == speaker else one for one in owners]
        return Heard(mention, labels, owners)

    def _spelt_out(self, guesses: Iterable[Guess]) -> Iterator[Said]:
        """Words of a line that has been forgotten or edited are left out."""
        for said, chance in guesses:
            if isinstance(said, str):
                yield Said(said, chance)
            elif (line := self._timeline.line(said.line)) and len(line.text) == said.size:
                yield Said(line.text[said.start : said.end] or line.speaker, chance, line)


def _owner(said: Said, speaker: str, head: Head) -> str:
    """As a Fact names them: "" for the user, "Mum" for "mum", and "Omar's son" when Omar says "my son"."""
    if not said.text or head.is_me(said.text):
        return ""
    first, _, relative = said.text.lower().partition(" ")
    if first in ("my", "our") and relative:
        teller = _speaker(said.source, head) if said.source else speaker
        return f"{teller}'s {relative}" if teller else f"my {relative}"
    return (
        said.text.title()
        if said.text.islower() or (said.text.isupper() and len(said.text) > 2)
        else said.text
    )


def _speaker(line: Line, head: Head) -> str:
    return "" if head.is_me(line.speaker) else line.speaker
