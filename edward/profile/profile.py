"""A mind's Facts, kept in step with its lines. All but the Rulings is derived, and disposable."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime, timedelta
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from edward.language.words import fold
from edward.memory.timeline import NONE, Timeline
from edward.model import Head, Line, Ruling, Slot
from edward.profile.claims import (
    FRAGMENT_CHARS,
    PROFILE_MARK,
    claims_in,
    continues_number,
    corrects,
    doubts_raised,
    is_unfinished,
    told_by_another,
)
from edward.profile.facts import Claim, Fact
from edward.profile.history import History, Report
from edward.profile.linked import Linked
from edward.profile.linking import Judges
from edward.profile.mentions import has_mentions
from edward.profile.relevance import cues_of, is_asked_for_by_name

QUICK_SECONDS = 60
# A line dated today in another zone, or by a clock that is a little ahead, already counts.
_CLOCK_SLACK = timedelta(days=1)
_REACH = 6  # lines either side that can change what a line claims: three of the user's, and replies


class Profile:
    """Call `follow` before reading it. That costs nothing when the mind has not changed."""

    def __init__(self, timeline: Timeline, judges: Judges | None = None) -> None:
        """`judges` stand in for the fitted ones while those are being fitted."""
        self._timeline = timeline
        self._scope: tuple[str | None, datetime | None, datetime] | None = None
        self._head = Head("")
        self._authored: Sequence[Ruling] = ()
        self._size = self._removed = 0
        self._bearing: set[int] = set()  # the rows that claim something
        self._read_slowly: set[int] = set()  # the rows that have gained claims since `follow`
        self._claims: dict[int, list[Claim]] = {}  # by row, from its text alone
        self._stated: dict[int, list[Report]] = {}  # by row, from the rules, with the lines around it
        self._linked = Linked(timeline, self._stated, judges)
        self._told: dict[int, list[Report]] = {}  # by row, from the rules and the model
        self._rows_of: defaultdict[str, set[int]] = defaultdict(set)  # by topic
        self._ruled: dict[str, list[Report]] = {}
        self.histories: dict[str, History] = {}
        self.statements_by_line: dict[str, list[str]] = {}  # the topics that each line justifies
        self.named_topics: set[str] = set()  # those whose Facts a query must name
        self.cue_counts: dict[str, int] = {}
        self.topics_by_cue: defaultdict[str, set[str]] = defaultdict(set)

    def follow(self, me: tuple[str, ...], authored: Sequence[Ruling]) -> None:
        timeline = self._timeline
        removed = timeline.size - len(timeline.lines)
        anew = (removed, me) != (self._removed, self._head.me)
        rows: set[int] = set()
        if anew:
            self._head = Head("", me=me)
        if anew or timeline.size > self._size:
            lines, added = timeline.lines, range(self._size, timeline.size)
            self._bearing.update(row for row in added if row in lines and _bears(lines[row]))
            every = anew or not self._size
            rows = set(self._bearing) if every else self._marked(np.array(added, np.intp))
            self._size, self._removed = timeline.size, removed
        while self._read_slowly:
            self._bearing.add(row := self._read_slowly.pop())
            rows.add(row)
        touched: set[str] = set()
        if rows:
            self._apply_rules(rows)
            for row in rows | self._linked.follow(rows, self._head, anew):
                touched |= self._take(row)
        if anew or authored is not self._authored:
            self._authored = authored
            touched |= self._rule(authored)
        for topic in touched:
            self._add_up(topic)

    def take_claims(self, rows: Iterable[int]) -> None:
        """Notes that a model has read the lines at some rows."""
        self._read_slowly.update(row for row in rows if _bears(self._timeline.lines[row]))

    def within(self, project: str | None, at: datetime | None, now: datetime) -> "Profile":
        """The profile as a request sees it. A line dated in the future does not count yet."""
        scoped = copy(self)
        scoped._scope = project, at, max(at or now, now) + _CLOCK_SLACK
        return scoped

    def facts(self, topics: Iterable[str] | None = None) -> list[Fact]:
        """Facts past and present, by slot and then in the order they began. By default, the user's own."""
        if topics is None:
            topics = (
                topic for topic, history in self.histories.items() if not history.reports[0].claim.owner
            )
        chosen = [topic for topic in topics if topic in self.histories]
        facts = [fact for topic in chosen for fact in self._history(topic).facts]
        slots = get_args(Slot)
        return sorted(facts, key=lambda fact: (slots.index(fact.slot), _timestamp(fact.since), fact.value))

    def everyones(self) -> list[Fact]:
        return self.facts(self.histories)

    def concerning(self, names: Collection[str]) -> list[Fact]:
        """The Facts of someone who goes by `names`, and the roles that they have had, the oldest first."""
        wanted = set(map(fold, names))
        found = [
            fact
            for fact in self.everyones()
            if fold(fact.owner) in wanted or (fact.slot == "role" and fold(fact.value) in wanted)
        ]
        return sorted(found, key=lambda fact: _timestamp(fact.since))

    def retracted(self) -> list[Fact]:
        return [fact for fact in self.everyones() if fact.retracted]

    def holding(self, at: datetime | None, topics: Iterable[str] | None = None) -> list[Fact]:
        return [fact for fact in self.facts(topics) if fact.holds(at)]

    def conflicts(self, at: datetime | None) -> list[Fact]:
        held_back = (fact for topic in self.histories for fact in self._history(topic).conflicts)
        return [fact for fact in held_back if fact.holds(at) and not fact.owner]

    def topics_near(self, lines: Iterable[Line]) -> set[str]:
        """The topics that some lines may have had a part in."""
        known = self._timeline.rows
        rows = np.array([row for line in lines if (row := known.get(line.id)) is not None], np.intp)
        near = self._marked(rows)
        return {topic for row in near | self._linked.rows_from(near) for topic in self._topics(row)}

    def _history(self, topic: str) -> History:
        if not self._scope:
            return self.histories[topic]
        project, at, horizon = self._scope
        history = self.histories[topic].within(project, horizon)
        return history.begun_by(at) if at else history

    def _marked(self, rows: NDArray[np.intp]) -> set[int]:
        """The rows that bear on the profile, among `rows` and the lines around them."""
        near = [rows]
        for step in self._timeline.before, self._timeline.after:
            reached = rows
            for _ in range(_REACH):
                reached = step[reached].astype(np.intp)
                near.append(reached := reached[reached != NONE])
        return self._bearing.intersection(np.concatenate(near).tolist())

    def _topics(self, row: int) -> set[str]:
        """Those of its own text count too, since a later line may have taken the claim back."""
        claims = [*self._claims.get(row, ()), *(report.claim for report in self._told.get(row, ()))]
        return {claim.topic for claim in claims}

    def _apply_rules(self, rows: Iterable[int]) -> None:
        for row in rows:
            if line := self._timeline.lines.get(row):
                self._stated[row] = self._reports(row, line)
            else:
                self._claims.pop(row, None)
                self._stated.pop(row, None)
                self._bearing.discard(row)

    def _take(self, row: int) -> set[str]:
        """Takes in a row's reports, the rules' before the model's, and returns the topics that change."""
        old, stated = self._told.pop(row, []), self._stated.get(row, [])
        ruled = {(report.claim.topic, report.claim.facet) for report in stated if not report.claim.doubts}
        read = [one for one in self._linked.reports(row) if (one.claim.topic, one.claim.facet) not in ruled]
        if new := stated + read:
            self._told[row] = new
        if new == old:
            return set()
        was, now = ({report.claim.topic for report in told} for told in (old, new))
        for topic in was:
            self._rows_of[topic].discard(row)
        for topic in now:
            self._rows_of[topic].add(row)
        return was | now

    def _reports(self, row: int, line: Line) -> list[Report]:
        if row not in self._claims:
            self._claims[row] = claims_in(line.text) if line.reading.marks & PROFILE_MARK else []
        claims, lines = self._claims[row], [line]
        # "I'm", "30", "years old" make a claim together; "I'm 20", "minutes away" unmake one.
        if is_unfinished(line.text) or (
            claims and len(line.text) <= FRAGMENT_CHARS and line.text[-1].isdigit()
        ):
            claims, lines = self._joined(row, claims)
        if any(claim.slot in ("age", "name") for claim in claims) and any(
            corrects(said.text) for said in self._around(row, self._timeline.before)
        ):
            claims = [replace(claim, firm=True) for claim in claims]
        if line.project:
            # In a project, "we moved to Aurora" is about software.
            claims = [claim for claim in claims if not (claim.slot == "city" and claim.event)]
        if not self._head.is_me(line.speaker):
            claims = told_by_another(claims, line.speaker)
        at = None if line.precision == "unknown" else line.at
        return [Report(one, at, tuple(lines)) for claim in claims for one in (*doubts_raised(claim), claim)]

    def _joined(self, row: int, alone: list[Claim]) -> tuple[list[Claim], list[Line]]:
        lines = [self._timeline.lines[row]]
        for line in self._around(row, self._timeline.after):
            if len(line.text) > FRAGMENT_CHARS or len(lines) > 3:
                break
            lines.append(line)
        texts = [line.text.strip().rstrip(".…") for line in lines]
        for end in range(len(lines), 0, -1):
            if claims := claims_in(" ".join(texts[:end])):
                if end < len(lines) and continues_number(texts[end - 1], texts[end]):
                    break
                if alone:
                    return alone, lines[:1]
                # A quick line that adds nothing to the claim is not one of its sources.
                while (
                    end > 2
                    and not continues_number(*texts[end - 2 : end])
                    and claims_in(" ".join(texts[: end - 1])) == claims
                ):
                    end -= 1
                return [replace(claim, certain=False) for claim in claims], lines[:end]
        return [], lines

    def _around(self, row: int, step: NDArray[np.int32]) -> Iterator[Line]:
        """The same speaker's lines that come quickly before or after a row, the nearest first."""
        lines = self._timeline.lines
        start = lines[row]
        for _ in range(_REACH):
            row = step.item(row)
            if row == NONE or abs(lines[row].at - start.at).total_seconds() > QUICK_SECONDS:
                return
            if lines[row].speaker == start.speaker:
                yield lines[row]

    def _rule(self, rulings: Sequence[Ruling]) -> set[str]:
        self.statements_by_line = {}
        ruled: defaultdict[str, list[Report]] = defaultdict(list)
        for ruling in rulings:
            if ruling.status in ("set", "retracted", "accepted"):
                ends = ruling.status == "retracted"
                claim = Claim(
                    ruling.slot, ruling.value, ends, firm=True, label=ruling.label, owner=ruling.owner
                )
                lines = filter(None, map(self._timeline.line, ruling.sources))
                told = tuple(lines) if ruling.status == "accepted" else ()
                ruled[claim.topic].append(Report(claim, ruling.at, told, ruling.id))
                for line in told:
                    self.statements_by_line.setdefault(line.id, []).append(claim.topic)
        old, self._ruled = self._ruled, dict(ruled)
        return {topic for topic in old.keys() | ruled.keys() if old.get(topic) != ruled.get(topic)}

    def _add_up(self, topic: str) -> None:
        for cue in self._cues(topic):
            self.topics_by_cue[cue].discard(topic)
        told = (report for row in self._rows_of[topic] for report in self._told[row])
        reports = [report for report in told if report.claim.topic == topic] + self._ruled.get(topic, [])
        self.histories[topic] = History.of(reports)
        self.cue_counts[topic] = len(cues := self._cues(topic))
        for cue in cues:
            self.topics_by_cue[cue].add(topic)
        if any(map(is_asked_for_by_name, self.histories[topic].facts[:1])):
            self.named_topics.add(topic)
        else:
            self.named_topics.discard(topic)
        if not reports:
            del self.histories[topic], self.cue_counts[topic], self._rows_of[topic]

    def _cues(self, topic: str) -> set[str]:
        history = self.histories.get(topic)
        facts = [fact for fact in history.facts if not is_asked_for_by_name(fact)] if history else []
        return set().union(*map(cues_of, {fact.value for fact in facts}))


def _bears(line: Line) -> bool:
    return bool(line.reading.marks & PROFILE_MARK) or has_mentions(line.reading.claims)


def _timestamp(at: datetime | None) -> float:
    return at.timestamp() if at else -np.inf
