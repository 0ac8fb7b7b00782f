"""One transaction on one mind, and the edits that it can make to lines and what they taught."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from edward.brain.keeping import commit, moment_row
from edward.brain.learner import teach
from edward.brain.mind import Mind
from edward.config import Settings
from edward.ingest.bundle import gather
from edward.ingest.lesson import Scope, Taught, lesson_from
from edward.ingest.pipeline import mood_without, prepare
from edward.model import Head, Line
from edward.store.graph import Transaction
from edward.store.rows import head_properties, progress_properties

# Past this many synapses, learning the whole mind again is lighter than mending them in one transaction.
MOST_SYNAPSES_TO_MEND = 25_000


class Change:
    """`head` is saved with the transaction. The edits alter the index at once, and hold readers off until
    the commit; if it fails, the mind is loaded again."""

    def __init__(
        self,
        mind: Mind,
        transaction: Transaction,
        head: Head,
        settings: Settings,
        lived: float,
        held: ExitStack,
    ) -> None:
        self.mind, self.transaction, self.head, self.lived = mind, transaction, head, lived
        self.progress = mind.progress
        self.dropped: list[Line] = []
        self.vanished: set[str] = set()  # Concepts that no line teaches any more
        self._settings, self._held = settings, held
        self._altering = self._committed = False

    @property
    def loses_text(self) -> bool:
        """False when every line dropped came back, as a path does when it is told again."""
        now = ((line, self.mind.timeline.line(line.id)) for line in self.dropped)
        return any(
            new is None or not {old.text, *old.earlier} <= {new.text, *new.earlier} for old, new in now
        )

    def run(self, statement: str, /, **parameters: Any) -> list[Any]:
        """Runs a statement, with `$mind` set."""
        return self.transaction.run(statement, mind=self.mind.uid, **parameters)

    def keep(self, lines: Sequence[Line], now: float) -> None:
        """Stores lines that have been read. A change can do this once, and it does not move the mood."""
        self._alter()
        mind = self.mind
        ingest = prepare(lines, self.head, mind.concepts, mind.timeline, now, self._settings, edited=True)
        commit(self.transaction, ingest, mind.head.revision, self._settings)
        mind.add([heard.line for heard in ingest.heard.values()])
        self.head = ingest.head

    def drop(self, lines: Sequence[Line], hashes: Collection[str] = ()) -> None:
        """Deletes lines and unlearns them. `hashes` are left behind, to keep them from coming back."""
        self._alter()
        self.head = replace(self.head, erased=self.head.revision)
        mind, rows = self.mind, [self.mind.timeline.rows[line.id] for line in lines]
        scope = Scope()
        for taught in self._learned(mind.taught(rows)):
            scope.include(taught, self._settings)
        self.run("lines/delete", ids=[line.id for line in lines], hashes=list(hashes))
        mind.forgotten = mind.forgotten.union(hashes)
        moments_gone = self._regroup(rows, lambda: mind.remove(rows))
        words = {token for line in lines for token in line.reading.tokens}
        names = {mind.concepts.aliases.get(word, word) for word in words}
        vanished = [name for name in names if not mind.concepts.rows(name)]
        self._vanish(vanished)
        self._mend(scope)
        self._describe(vanished + moments_gone)
        self.dropped += lines

    def pin(self, rows: Sequence[int], pinned: bool) -> None:
        self._alter()
        lines = [replace(self.mind.timeline.lines[row], pinned=pinned) for row in rows]
        self.run("lines/pin", ids=[line.id for line in lines], pinned=pinned, revision=self.head.revision)
        self._regroup(rows, lambda: self.mind.add(lines))

    def alias(self, name: str, to: str) -> None:
        """Makes every word that taught the Concept `name` teach `to`."""
        self._alter()
        self.head = replace(self.head, erased=self.head.revision)
        concepts = self.mind.concepts
        rows, words = concepts.rows(name), concepts.words_of(name)
        # A graph that is being emptied may still hold a Concept of any name.
        recount = bool(concepts.rows(to)) or self.progress.wiping
        before = self.mind.taught(rows) if recount else []
        self.run("concepts/alias", words=words, name=name, to=to)
        aliases = concepts.aliases | dict.fromkeys(words, to)
        concepts.aliases = {word: alias for word, alias in aliases.items() if word != to}
        self._vanish([name])
        if recount:
            after, scope = self.mind.taught(rows), Scope({name, to})
            for was, now in zip(self._learned(before), self._learned(after), strict=True):
                scope.include_change(was, now, self._settings)
            self._mend(scope, after)
        else:
            self._rename(name, to)
        self._describe([name])

    def author(self, statement: str, /, **parameters: Any) -> None:
        """Runs a statement that changes authored Facts."""
        self._alter()
        self.head = replace(self.head, authored=self.head.revision)
        self.run(statement, revision=self.head.revision, **parameters)
        self.mind.authored = [row[0] for row in self.run("facts/authored")]

    def learn_again(self) -> None:
        """Has the learner empty the graph and learn every line anew."""
        self.advance(learned=0, wiping=True)

    def advance(self, **progress: Any) -> None:
        """Notes that this transaction changes the graph."""
        self.progress = replace(self.progress, version=self.mind.progress.version + 1, **progress)

    def tidy(self) -> None:
        """What follows from the lines dropped. It comes last, since an edited line is back by then."""
        if not self.dropped:
            return
        mind, concepts = self.mind, self.mind.concepts
        words = {token for line in self.dropped for token in line.reading.tokens}
        gone = {word for word in words if not concepts.is_mentioned(word) and not concepts.rows(word)}
        gone.update(
            word
            for name in self.vanished
            if not concepts.rows(name)
            for word in (name, *concepts.words_of(name))
        )
        self.run("concepts/unword", names=list(gone))
        concepts.aliases = {word: alias for word, alias in concepts.aliases.items() if word not in gone}
        self.head = replace(
            self.head, mood=mood_without(self.dropped, self.head, mind.timeline, self._settings)
        )
        if self.loses_text:
            self.head, mind.working = replace(self.head, lost=self.head.revision), ()

    def save(self) -> None:
        self.run("minds/save", head=head_properties(self.head))
        if self.progress != self.mind.progress:
            self.run("learning/save", progress=progress_properties(self.progress))

    def committed(self) -> None:
        with self.mind.lock:
            self.mind.head, self._committed = self.head, True

    def _alter(self) -> None:
        if not self._altering:
            self._altering = True
            self._held.enter_context(self.mind.lock)
            self._held.callback(self._retire_unless_committed)

    def _retire_unless_committed(self) -> None:
        self.mind.retired = self.mind.retired or not self._committed

    def _learned(self, batch: Iterable[Taught]) -> list[Taught]:
        return [taught for taught in batch if taught.line.seq <= self.progress.learned]

    def _rename(self, name: str, to: str) -> None:
        self.advance(unsettled=True, dropped=self.mind.progress.version + 1)
        for [linked] in self.run("concepts/rename", name=name, to=to, version=self.progress.version):
            # A synapse starts at the smaller name by code point, which is not Cypher's order.
            others = {other: True for other in linked if (other < name) != (other < to)}
            self.run("concepts/turn", name=to, others=others)

    def _vanish(self, names: list[str]) -> None:
        self.mind.concepts.drop(names)
        self.vanished.update(names)

    def _mend(self, scope: Scope, involving: Sequence[Taught] = ()) -> None:
        """Teaches `scope` anew from the lines that remain, as if no other had been said."""
        mind, settings = self.mind, self._settings
        if len(scope.synapses) > MOST_SYNAPSES_TO_MEND:
            self.learn_again()
            return
        rows = {name: mind.concepts.rows(name) for name in scope.concepts}
        # A line that teaches an edge has the rarer of its ends, so a hub's other lines need no look.
        rarer = {min(pair, key=lambda name: len(rows[name])) for pair in scope.synapses | scope.chains}
        batch = mind.taught({row for name in rarer for row in rows[name]})
        lesson, learned = lesson_from(self._learned(batch), settings, only=scope), self.progress.learned
        for name, held in rows.items():
            lines = [line for line in map(mind.timeline.lines.__getitem__, held) if line.seq <= learned]
            if lines:
                told_again = (line for line in lines if line.kind == "path" for _ in range(line.times - 1))
                lesson.concepts[name] = [*lines, *told_again]
        for taught in self._learned(involving):
            lesson.involve(*taught)
        self.run("learning/unteach", scope=scope.parameters())
        if gone := list(scope.concepts - lesson.concepts.keys()):
            self.run("concepts/delete", names=gone)
            self.advance(dropped=mind.progress.version + 1)
        if scope.concepts:
            teach(self.transaction, mind.uid, lesson, settings)
            self.advance(unsettled=True)

    def _regroup(self, rows: Sequence[int], alter: Callable[[], None]) -> list[str]:
        """Runs `alter` on the index, and makes the Moments of `rows` in Neo4j match. Returns the ids lost."""
        mind, timeline = self.mind, self.mind.timeline
        before = {
            moment.id: [timeline.lines[row].id for row in moment.rows]
            for moment in {timeline.moment(row) for row in rows}
        }
        alter()
        parts, emptied, moments = [], [], []
        for was, ids in before.items():
            left = dict.fromkeys(timeline.moment(timeline.rows[id_]) for id_ in ids if id_ in timeline.rows)
            if not left:
                emptied.append(was)
            for place, moment in enumerate(left):
                learned = self._learned(mind.taught(moment.rows))
                part = moment_row(moment.summary, moment.id if place else was, self._settings)
                part["concepts"] = {name: True for taught in learned for name in taught.names}
                part["moved"] = [timeline.lines[row].id for row in moment.rows] if place else []
                parts.append(part)
                moments.append(moment)
        self.run("moments/regroup", moments=parts, emptied=emptied)
        self._describe([], [moment.id for moment in moments])
        return list(before.keys() - {moment.id for moment in moments})

    def _describe(self, gone: list[str], moment_ids: Sequence[str] = ()) -> None:
        """Writes `recall_context` anew for some Moments, and for those that name something gone."""
        mind, timeline = self.mind, self.mind.timeline
        naming = self.run("moments/naming", names=dict.fromkeys(gone, True)) if gone else []
        wanted, contexts = {*moment_ids, *(row["id"] for row in naming)}, []
        for moment in (moment for moment in timeline.moments.values() if moment.id in wanted):
            last = timeline.lines[moment.rows[-1]]
            names, language = mind.concepts.taught_by(last), last.reading.language
            bundle = gather(names, language, mind.concepts, timeline, self.lived, self._settings)
            contexts.append({"id": moment.id, **bundle.context()})
        if contexts:
            self.run("moments/describe", contexts=contexts)
