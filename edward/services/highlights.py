"""What stands out in a mind as one request sees it: its names, its prominent lines and its Memories."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

import numpy as np

from edward.config import Settings
from edward.engine.view import View
from edward.language.mood_words import mood_words
from edward.language.name_words import PETS
from edward.memory.arrays import Flags, Floats
from edward.memory.entities import Entities, is_someone_else
from edward.memory.prominence import SET_ASIDE, Prominence, standing_out
from edward.memory.timeline import Moment
from edward.model import EntityKind, Span, Vad
from edward.profile.facts import Fact
from edward.profile.moods import Days, felt_rows
from edward.recall.headlines import QUOTE_CHARS, headline, sentence_with
from edward.replies.entities import CitedFact, FeltReply, Quote
from edward.replies.lines import vad_reply

PINNED_LEAD = 3.0
SOURCES_CITED = 3
# A message with fewer tokens than this makes a poor title alone, so the next one goes with it.
FEW_TOKENS = 2
ALIKE = 0.5  # the share of its tokens that a line may have in common with one already chosen


class _Kept:
    """The whole mind's entities, until it next changes."""

    def __init__(self) -> None:
        self.entities: tuple[tuple[int, ...], Entities] | None = None


class Highlights:
    """Use it only inside the block that gave `view`."""

    def __init__(self, view: View, settings: Settings) -> None:
        self.view, self._settings, self._lines = view, settings, view.timeline.lines

    @cached_property
    def seen(self) -> Flags:
        return self.view.filters.seen(self.view.index)

    @cached_property
    def entities(self) -> Entities:
        view = self.view
        kept = view.part(_Kept) if view.is_whole else _Kept()
        # A delete takes its lines out of memory before it raises the revision.
        state = view.head.revision, view.progress.version, view.size
        if (held := kept.entities) is None or held[0] != state:
            kept.entities = held = state, self.find_entities()
        return held[1]

    def find_entities(self) -> Entities:
        """As `entities`, but not kept: inside a change, the view's revision is one that is yet to come."""
        told = {
            fact.value.removeprefix("at "): kind
            for fact in self.view.profile.everyones()
            if (kind := _kind_told(fact))
        }
        return Entities(self.view.concepts, self.view.timeline, self._spoken(), told)

    @cached_property
    def scores(self) -> Floats:
        """Each row's prominence."""
        view = self.view
        if not view.head.model:  # a mind has no index while its vectors are being replaced
            return np.zeros(view.timeline.size, np.float32)
        return view.part(Prominence).scores(view.index, self.seen, view.head, self._settings)

    def is_memory(self, moment: Moment) -> bool:
        return moment.summary.is_memory(self._settings) or moment.number in self._standing_out

    def title(self, rows: Collection[int]) -> str:
        """For some rows of one Moment."""
        row = max(rows, key=self.scores.item)
        line, following = self._lines[row], self.view.timeline.after.item(row)
        if len(line.reading.tokens) < FEW_TOKENS and following in rows:
            return headline(f"{line.text} / {self._lines[following].text}")
        return headline(line.text)

    def main(self, rows: Iterable[int], most: int) -> list[int]:
        """The most prominent of `rows` in order of time: one of each Moment, and no two alike."""
        lines, moment_of = self._lines, self.view.timeline.moment_of
        usable = (row for row in rows if self.scores.item(row) > SET_ASIDE or lines[row].pinned)
        ranked = sorted(usable, key=lambda row: -self.scores.item(row) - PINNED_LEAD * lines[row].pinned)
        # A period that is one long conversation still has several things to show.
        each = -(-most // max(len({moment_of.item(row) for row in ranked}), 1))
        chosen: dict[int, set[str]] = {}
        taken = defaultdict[int, int](int)
        for row in ranked:
            tokens = set(lines[row].reading.tokens)
            repeats = any(len(tokens & other) > ALIKE * len(tokens | other) for other in chosen.values())
            is_extra = taken[moment_of.item(row)] > 0
            if repeats or taken[moment_of.item(row)] >= each or (is_extra and self.scores.item(row) < 0):
                continue
            chosen[row] = tokens
            taken[moment_of.item(row)] += 1
            if len(chosen) == most:
                break
        return self.in_order(chosen)

    def in_order(self, rows: Iterable[int]) -> list[int]:
        return sorted(rows, key=lambda row: (self._lines[row].at, self._lines[row].first_seq))

    def quote(self, row: int, holding: Collection[str] = ()) -> Quote:
        """The line's sentence that holds one of some phrases or, given none, its most informative."""
        line = self._lines[row]
        return {
            "id": line.id,
            "text": sentence_with(line.text, holding) if holding else headline(line.text, QUOTE_CHARS),
            "speaker": line.speaker,
            "at": line.when,
            "moment": self.view.timeline.moment(row).id,
        }

    def words_for(self, concepts: Iterable[str]) -> list[str]:
        """The words by which lines name some Concepts."""
        return [word for name in concepts for word in self.view.concepts.words_of(name)]

    def cited(self, fact: Fact) -> CitedFact:
        rows = [row for line in fact.lines if (row := self.view.row(line.id)) is not None]
        return {
            "text": fact.sentence(),
            "since": fact.since.isoformat() if fact.since else None,
            "until": fact.until.isoformat() if fact.until else None,
            "in_doubt": bool(fact.doubt and not fact.until),
            "sources": [self.quote(row, [fact.value]) for row in rows[:SOURCES_CITED]],
        }

    def felt(self, among: Collection[int], span: Span | None = None) -> Days:
        """The user's own lines among some rows."""
        return Days(self.view.index, felt_rows(self.view.index, self.view.head, span, among=among))

    @cached_property
    def _standing_out(self) -> frozenset[int]:
        view = self.view
        return standing_out(self.scores, self.seen, view.timeline) if view.head.model else frozenset()

    def _spoken(self) -> dict[str, list[int]]:
        index, others = self.view.index, {}
        for speaker in index.speakers.lines:
            if is_someone_else(speaker, self.view.head):
                said = self.seen & (index.speaker == index.speakers.numbers[speaker])
                others[speaker] = np.flatnonzero(said).tolist()
        return {speaker: rows for speaker, rows in others.items() if rows}


def _kind_told(fact: Fact) -> EntityKind | None:
    """What a Fact shows its value to be."""
    if fact.retracted or not fact.value.removeprefix("at ")[:1].isupper():
        return None
    if fact.slot == "role":
        return "pet" if fact.label.rpartition(" ")[2] in PETS else "person"
    kinds: dict[str, EntityKind] = {"city": "place", "car": "other"}
    return "organisation" if fact.slot == "work" and fact.value.startswith("at ") else kinds.get(fact.slot)


def is_shown(fact: Fact) -> bool:
    """A code is given only to one who asks for it, and a retracted Fact was never true."""
    return fact.slot != "code" and not fact.retracted


def felt_reply(vad: Vad) -> FeltReply:
    return {"vad": vad_reply(vad), "words": mood_words(vad)}
