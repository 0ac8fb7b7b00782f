"""Writing a mind out, and restoring one."""

import gzip
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import IO, Annotated, Literal, cast
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import Field

from edward.brain.mind import Mind
from edward.brain.minding import Minding
from edward.brain.requests import Request
from edward.errors import Conflict, EdwardError, Unavailable
from edward.exports import dataset, mind_file
from edward.exports.graphml import graphml
from edward.exports.mind_file import Contents
from edward.exports.present import as_of
from edward.exports.readable import csv_rows, markdown_days
from edward.memory.fading import State
from edward.replies.imports import Restored
from edward.store.dump import Edge, Node, dump, head_of, load

# Seconds without a batch after which a restore is taken to have died with its daemon.
RESTORE_IDLE = 300
# Writers wait for an export, so it is packed quickly and not tightly.
PACKING = 1

ExportFormat = Literal["mind", "mind.gz", "markdown", "days", "csv", "graphml", "dataset"]


class Export(Request):
    format: ExportFormat = "mind"
    """`mind` can be restored. `days` is a zip of Markdown, a file a day, and `dataset` is a zip too."""
    min_strength: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0
    """For a data set: the weakest edge, and the least salient Moment, to keep."""
    state: list[State] = Field(default_factory=list)
    """For a data set: the states of the Moments and Concepts to keep."""


class Exporting(Minding):
    def export(self, request: Export, file: IO[bytes]) -> None:
        """Writes a mind as it is at one revision. Writers wait meanwhile, so `file` should be local."""
        name = request.mind
        if request.format == "mind":
            self.write_mind(name, file)
        elif request.format == "mind.gz":
            with gzip.GzipFile("", "wb", PACKING, file) as packed:
                self.write_mind(name, cast("IO[bytes]", packed))
        elif request.format == "graphml":
            with self.dumping(name) as (mind, elements):
                file.writelines(map(str.encode, graphml(as_of(elements, self.lived(mind), self.settings))))
        elif request.format == "dataset":
            with self.dumping(name) as (mind, elements), ZipFile(file, "w", ZIP_DEFLATED) as archive:
                lines, moments = mind.timeline.lines, mind.timeline.moments.values()
                said = {moment.id: [lines[row] for row in moment.rows] for moment in moments}
                selection = dataset.Selection(request.min_strength, request.state)
                dataset.write(
                    archive, mind.head, said, as_of(elements, self.lived(mind), self.settings), selection
                )
        else:
            self._write_lines(request, file)

    def write_mind(self, name: str, file: IO[bytes]) -> str:
        """Writes all that a mind holds, and returns its uid."""
        with self.dumping(name) as (mind, elements):
            mind_file.write(file, name, head_of(self.graph, mind.uid), elements, self.now().isoformat())
        return mind.uid

    @contextmanager
    def dumping(self, name: str) -> Iterator[tuple[Mind, Iterator[Node | Edge]]]:
        """A mind and its dump, at one revision. Writers wait for its lines; learning waits for it all."""

        def hold() -> tuple[Mind, ExitStack, ExitStack]:
            self.existing(name)
            mind = self.learned(name)
            with ExitStack() as writers, ExitStack() as learners:
                writers.enter_context(mind.writing)
                learners.enter_context(mind.learning)
                self.lock(mind, writers.enter_context(self.graph.transaction()), learning=False)
                learners.enter_context(self.graph.transaction()).run("learning/lock", mind=mind.uid)
                return mind, writers.pop_all(), learners.pop_all()

        mind, writers, learners = self.graph.persist(hold)
        with writers, learners:
            yield mind, self._until_closing(dump(self.graph, mind.uid, writers.close))

    def restore(self, request: Request, file: IO[bytes]) -> Restored:
        """Restores an export into a mind that is empty or does not exist."""
        return self.restore_minds({request.mind: (mind_file.check(file), file)})

    def restore_minds(self, checked: Mapping[str, tuple[Contents, IO[bytes]]]) -> Restored:
        """All of them or none: each is loaded unseen, and one transaction gives them their names."""
        for name in checked:
            self._require_empty(self.minds.get(name))
        uids = {name: secrets.token_hex(8) for name in checked}
        try:
            for name, (contents, file) in checked.items():
                self.check_disk()
                load(self.graph, uids[name], contents.head, self._until_closing(mind_file.elements_of(file)))
            replaced = self._name(uids)
        except BaseException:
            with suppress(EdwardError):  # With Neo4j out of reach, a chore does this later.
                self._abandon(uids.values())
            raise
        for mind in replaced:
            self.minds.retire(mind)
            self.working.retire(replace(mind.head, revision=mind.head.revision + 1))
            self.purge(mind.uid)
        for name in checked:
            self.learner.wake(self.minds.get(name))
        return {
            "minds": [
                {"mind": name, "lines": held.lines, "nodes": held.nodes, "edges": held.edges}
                for name, (held, _) in checked.items()
            ]
        }

    def chores(self) -> list[Callable[[], None]]:
        return [*super().chores(), self.abandon_stale_restores]

    def abandon_stale_restores(self, idle: float = RESTORE_IDLE) -> None:
        self._abandon(uid for [uid] in self.graph.run("store/stale_restores", idle=idle))

    def _abandon(self, uids: Iterable[str]) -> None:
        for uid in uids:
            if self.graph.run("exports/abandon", mind=uid):
                self.purge(uid)

    def _name(self, uids: Mapping[str, str]) -> list[Mind]:
        """Returns the empty minds that gave up their names."""
        replaced = [mind for mind in map(self.minds.get, sorted(uids)) if mind.exists]
        with ExitStack() as held:
            for mind in replaced:
                held.enter_context(mind.writing)
            transaction = held.enter_context(self.graph.transaction())
            for mind in replaced:
                self.lock(mind, transaction, learning=False)
                self._require_empty(mind)
                transaction.run("minds/discard", mind=mind.uid)
            for name, uid in uids.items():
                if not transaction.run("exports/name", mind=uid, name=name):
                    raise Conflict(f"The mind {name!r} was written to meanwhile, so nothing was restored.")
        return replaced

    def _require_empty(self, mind: Mind) -> None:
        if mind.exists and self.graph.run("exports/holds", mind=mind.uid)[0]["holds"]:
            raise Conflict(
                f"The mind {mind.head.name!r} is not empty, so nothing was restored;"
                " restore into another with --mind NAME, or reset this one first."
            )

    def _write_lines(self, request: Export, file: IO[bytes]) -> None:
        self.existing(request.mind)
        with self.reading(request.mind) as mind:
            lines = list(mind.timeline.lines.values())
        if request.format == "csv":
            file.writelines(map(str.encode, csv_rows(lines)))
        elif request.format == "markdown":
            file.writelines(f"{page}\n".encode() for _, page in markdown_days(lines))
        else:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                for day, page in markdown_days(lines):
                    archive.writestr(f"{day}.md", page)

    def _until_closing(self, elements: Iterable[Node | Edge]) -> Iterator[Node | Edge]:
        for element in elements:
            if self.closing.is_set():
                raise Unavailable("Edward is stopping; run this again when it is back.")
            yield element
