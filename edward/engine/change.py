"""One transaction on one mind, and the edits that it can make to lines and what they taught."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from edward.config import Settings
from edward.engine.lease import Lease
from edward.engine.mind import Mind
from edward.engine.view import View
from edward.ingest.bundle import gather
from edward.ingest.pipeline import mood_without, prepare
from edward.ingest.versions import stale_parts
from edward.memory.fading import lived_now
from edward.memory.lesson import Footprint, Taught, edges_from
from edward.model import Erasure, Line, Ruling
from edward.store.mind_store import MindStore
from edward.store.moments import Regrouped

# In a large mind a commit takes about 6 kB of Neo4j's heap for each mended edge, and the default heap gives
# all transactions 180 MB. Past this many edges the whole mind is learned again, in small transactions.
MOST_EDGES_TO_MEND = 15_000


class Change:
    """Its edits alter the mind in memory at once. If the transaction then fails, the mind is loaded again.

    From the first edit, readers wait for the commit, so that they see no half of a change. Only `delete`
    lets them go on: a line may be hidden before its deletion is acknowledged, but never shown after.
    """

    def __init__(self, mind: Mind, store: MindStore, settings: Settings, now: float, held: ExitStack) -> None:
        self.store = store
        self.head = replace(mind.head, revision=mind.head.revision + 1)  # saved with the transaction
        self._mind, self._settings, self._now, self._held = mind, settings, now, held
        self._lease = Lease(mind, store, mind.progress, lived_now(mind.head, now, settings))
        self._dropped: list[Line] = []
        self._added: list[Line] = []
        self._hashes: list[str] = []
        self._vanished: set[str] = set()  # Concepts that no line teaches any more
        self._facts_changed = False
        self.altered = False

    @property
    def view(self) -> View:
        """The whole mind, as this change has left it so far."""
        view = View(self._mind, self.store, self._settings, self._now, None)
        view.head = self.head
        return view

    @property
    def loses_text(self) -> bool:
        """False when every line dropped came back, as a path does when it is told again."""
        now = ((line, self._mind.timeline.line(line.id)) for line in self._dropped)
        return not all(
            new and any(kept.startswith(text) for kept in (new.text, *new.earlier))
            for old, new in now
            for text in (old.text, *old.earlier)
        )

    @property
    def erasure(self) -> Erasure:
        """A line that takes the place of another has its `first_seq`, but need not have its id."""
        places = {line.first_seq for line in self._dropped}
        ids = {line.id for line in self._dropped}
        edited = [line for line in self._added if line.id in ids or line.first_seq in places]
        return Erasure(self.head, self._dropped, edited, self._hashes)

    def delete(self, lines: Sequence[Line], hashes: Collection[str] = ()) -> None:
        """Deletes lines and unlearns them. `hashes` are left behind, to keep them from coming back."""
        self.head = replace(self.head, erased=self.head.revision)
        mind, rows = self._mind, [self._mind.timeline.rows[line.id] for line in lines]
        footprint, before = Footprint(), self._moments_of(rows)
        for taught in self._learned(mind.taught(rows)):
            footprint.include(taught, self._settings)
        self.store.lines.delete([line.id for line in lines], hashes)
        names = {name for line in lines for name in mind.concepts.taught_by(line)}
        with self._altering():
            mind.forgotten = mind.forgotten.union(hashes)
            mind.remove(rows)
            vanished = [name for name in names if not mind.concepts.rows(name)]
            mind.concepts.drop(vanished)
        self._vanished.update(vanished)
        self._dropped += lines
        self._hashes += hashes
        moments_gone = self._regroup(before)
        self._mend(footprint)
        self._describe(vanished + moments_gone)

    def replace(self, old: Sequence[Line], new: Sequence[Line], hashes: Collection[str] = ()) -> None:
        """Deletes some lines and stores others, which have been read. It does not move the mood."""
        self._hold_readers()
        mind = self._mind
        if old:
            self.delete(old, hashes)
        ingest = prepare(new, self.head, mind.concepts, mind.timeline, self._now, self._settings, edited=True)
        self.store.lines.add(ingest.joinings, ingest.contexts(), ingest.head, mind.head.revision)
        mind.add(ingest.lines)
        self._added += ingest.lines
        self.head = ingest.head

    def pin(self, rows: Sequence[int], pinned: bool) -> None:
        self._hold_readers()
        lines = [replace(self._mind.timeline.lines[row], pinned=pinned) for row in rows]
        self.store.lines.pin([line.id for line in lines], pinned, self.head.revision)
        before = self._moments_of(rows)
        self._mind.add(lines)
        self._regroup(before)

    def alias(self, name: str, to: str) -> None:
        """Makes every word that taught the Concept `name` teach `to`."""
        self._hold_readers()
        self.head = replace(self.head, erased=self.head.revision)
        mind, concepts, stored = self._mind, self._mind.concepts, self.store.concepts
        rows, words = concepts.rows(name), concepts.words_of(name)
        merges = bool(concepts.rows(to))
        # A graph that is being emptied may still hold a Concept of any name.
        recount = merges or self._lease.progress.wiping
        before = mind.taught(rows) if recount else []
        stored.alias(words, name, to)
        aliases = concepts.aliases | dict.fromkeys(words, to)
        concepts.aliases = {word: alias for word, alias in aliases.items() if word != to}
        concepts.drop([name])
        self._vanished.add(name)
        if not merges:
            stored.save_regions(
                replace(region, words=[to if word == name else word for word in region.words])
                for region in stored.regions()
            )
        if recount:
            after, footprint = mind.taught(rows), Footprint({name, to})
            for was, now in zip(self._learned(before), self._learned(after), strict=True):
                footprint.include_change(was, now, self._settings)
            self._mend(footprint, after)
        else:
            self._lease.advance(unsettled=True, dropped=self._lease.version)
            stored.rename(name, to, self._lease.version)
        self._describe([name])

    def split(self, word: str) -> None:
        """Makes `word` teach its own Concept again, and keeps it from being taken for another name."""
        self._hold_readers()
        self.head = replace(self.head, erased=self.head.revision)
        mind, concepts = self._mind, self._mind.concepts
        name = concepts.meant_by(word)
        rows = concepts.rows(name)
        before = mind.taught(rows)
        self.store.concepts.split(word)
        concepts.aliases = concepts.aliases | {word: word}
        if name == word:
            return
        after, footprint = mind.taught(rows), Footprint({name, word})
        for was, now in zip(self._learned(before), self._learned(after), strict=True):
            footprint.include_change(was, now, self._settings)
        self._mend(footprint, after)
        self._regroup(self._moments_of(concepts.rows(word)))
        if not concepts.rows(name):
            concepts.drop([name])
            self._vanished.add(name)
            self._describe([name])

    def decide(self, name: str, decided: Mapping[str, float | str | None]) -> None:
        """Gives a Concept an `importance`, a `state` or a `kind`."""
        self.store.concepts.decide(name, decided)
        self._lease.advance(unsettled=True)

    def rule(self, rulings: Sequence[Ruling] = (), deleted: Sequence[str] = ()) -> None:
        """Stores and deletes authored Facts."""
        self._hold_readers()
        self._rule(rulings, deleted)

    def claim(self, read: Sequence[Line]) -> None:
        """Stores what a model read from some lines, but for those forgotten or edited meanwhile."""
        mind, held = self._mind, ((line, self._mind.timeline.line(line.id)) for line in read)
        lines = [
            replace(now, reading=replace(now.reading, claims=line.reading.claims))
            for line, now in held
            if now and now.text == line.text
        ]
        self.store.facts.write_claims(lines, self.head.revision)
        with self._altering():
            mind.claim(lines)
        with mind.locks.reading():
            facts = mind.facts(mind.profile().topics_near(lines))
        self.store.facts.write_topics(facts)

    def name_user(self, names: Sequence[str]) -> None:
        """Sets the names by which the user speaks. Facts come from the user's lines, so they follow."""
        if (me := tuple({name.casefold(): name for name in names}.values())) != self.head.me:
            self._hold_readers()
            self.head, self._mind.head = replace(self.head, me=me), replace(self._mind.head, me=me)
            self._facts_changed = True

    def derive_again(self, graph: bool) -> None:
        """Writes the Facts anew and, with `graph`, has the learner empty the graph and learn every line."""
        self._facts_changed = True
        if graph:
            concepts = self._mind.concepts
            untaught = [name for name in concepts.by_name if not concepts.rows(name)]
            with self._altering():
                concepts.drop(untaught)
            self._vanished.update(untaught)
            self._describe(untaught)
            self._learn_again()

    def save(self) -> Lease:
        """Writes what follows from the edits. It comes last, since an edited line is back by then."""
        mind, concepts = self._mind, self._mind.concepts
        if self._dropped:
            self._tidy_after_drop()
        if gone := {word for word in self._vanished if not concepts.rows(word)}:
            self.store.concepts.save_regions(
                replace(region, words=[word for word in region.words if word not in gone])
                for region in self.store.concepts.regions()
            )
        if self._dropped or self._facts_changed:
            self.store.facts.write_all(mind.facts(mind.profile().histories))
        self.store.mind.save(self.head)
        self._lease.save()
        return self._lease

    def _tidy_after_drop(self) -> None:
        mind, concepts = self._mind, self._mind.concepts
        words = {token for line in self._dropped for token in line.reading.tokens}
        gone = {word for word in words if not concepts.is_mentioned(word) and not concepts.rows(word)}
        untaught = (name for name in self._vanished if not concepts.rows(name))
        gone.update(word for name in untaught for word in (name, *concepts.words_of(name)))
        self.store.concepts.forget_decisions(gone)
        mood = mood_without(self._dropped, self.head, mind.timeline, self._settings)
        lost = self.head.revision if self.loses_text else self.head.lost
        with self._altering():
            concepts.aliases = {word: alias for word, alias in concepts.aliases.items() if word not in gone}
            mind.working = mind.working if lost == self.head.lost else ()
        self.head = replace(self.head, mood=mood, lost=lost)
        # Forgetting the last source of an authored Fact withdraws it.
        dropped = {line.id for line in self._dropped}
        touched = (ruling for ruling in mind.rulings if not dropped.isdisjoint(ruling.sources))
        left = [replace(one, sources=tuple(filter(mind.timeline.line, one.sources))) for one in touched]
        if left:
            self._rule([one for one in left if one.sources], [one.id for one in left if not one.sources])

    def _rule(self, rulings: Sequence[Ruling], deleted: Sequence[str]) -> None:
        self.head, self._facts_changed = replace(self.head, authored=self.head.revision), True
        if deleted:
            self.store.facts.delete_rulings(deleted)
        if rulings:
            self.store.facts.write_rulings(rulings, self.head.revision)
        stored = self.store.facts.rulings()
        with self._altering():
            self._mind.rulings = stored

    @contextmanager
    def _altering(self) -> Iterator[None]:
        with self._mind.locks.altering():
            self.altered = True
            yield

    def _hold_readers(self) -> None:
        self._held.enter_context(self._altering())

    def _learned(self, batch: Iterable[Taught]) -> list[Taught]:
        return [taught for taught in batch if taught.line.seq <= self._lease.progress.learned]

    def _learn_again(self) -> None:
        self._lease.advance(learned=0, wiping=True)

    def _mend(self, footprint: Footprint, involving: Sequence[Taught] = ()) -> None:
        """Teaches `footprint` anew from the lines that remain, as if no other had been said."""
        mind, lease = self._mind, self._lease
        # While lines are being derived anew, their tokens may not be the ones that the graph was taught.
        unsure = self.head.rebuilding or "graph" in stale_parts(self.head.versions)
        if unsure or len(footprint.synapses) + len(footprint.chains) > MOST_EDGES_TO_MEND:
            self._learn_again()
            return
        rows = {name: mind.concepts.rows(name) for name in footprint.concepts}
        # A line that teaches an edge has the rarer of its ends, so a hub's other lines need no look.
        rarer = {
            min(pair, key=lambda name: len(rows[name])) for pair in footprint.synapses | footprint.chains
        }
        batch = self._learned(mind.taught({row for name in rarer for row in rows[name]}))
        lesson = edges_from(
            batch, self._settings, footprint.synapses.__contains__, footprint.chains.__contains__
        )
        for name, held in rows.items():
            for line in map(mind.timeline.lines.__getitem__, held):
                if line.seq <= lease.progress.learned:
                    lesson.concepts[name] += [line] * line.times
        for taught in self._learned(involving):
            lesson.involve(*taught)
        self.store.learning.unteach(footprint)
        if gone := footprint.concepts - lesson.concepts.keys():
            self.store.concepts.delete(gone)
            lease.advance(dropped=lease.version)
        if footprint.concepts:
            self.store.learning.teach(lesson)
            lease.advance(unsettled=True)

    def _moments_of(self, rows: Sequence[int]) -> dict[str, list[str]]:
        """The ids of the lines of each Moment that holds one of `rows`."""
        timeline = self._mind.timeline
        moments = {timeline.moment(row) for row in rows}
        return {moment.id: [timeline.lines[row].id for row in moment.rows] for moment in moments}

    def _regroup(self, before: Mapping[str, list[str]]) -> list[str]:
        """Makes some Moments in Neo4j match what has become of them in memory. Returns the ids lost."""
        mind, timeline = self._mind, self._mind.timeline
        parts, emptied = [], []
        for was, ids in before.items():
            left = dict.fromkeys(timeline.moment(timeline.rows[id_]) for id_ in ids if id_ in timeline.rows)
            if not left:
                emptied.append(was)
            for place, moment in enumerate(left):
                names = {name for taught in self._learned(mind.taught(moment.rows)) for name in taught.names}
                moved = [timeline.lines[row].id for row in moment.rows] if place else []
                parts.append(Regrouped(moment.summary, moment.id if place else was, names, moved))
        self.store.moments.regroup(parts, emptied)
        self._describe([], standing := [part.summary.id for part in parts])
        return list(before.keys() - standing)

    def _describe(self, gone: list[str], moment_ids: Sequence[str] = ()) -> None:
        """Writes `recall_context` anew for some Moments, and for those that name something gone."""
        concepts, timeline, contexts = self._mind.concepts, self._mind.timeline, {}
        wanted = {*moment_ids, *(self.store.moments.naming(gone) if gone else ())}
        for moment in (moment for moment in timeline.moments.values() if moment.id in wanted):
            last = timeline.lines[moment.rows[-1]]
            names, language = concepts.taught_by(last), last.reading.language
            bundle = gather(names, language, concepts, timeline, self._lease.lived, self._settings)
            contexts[moment.id] = bundle.context()
        if contexts:
            self.store.moments.describe(contexts)
