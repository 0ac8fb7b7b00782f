"""Writing a mind out, and restoring one."""

import gzip
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile

from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import Conflict, EdwardError
from edward.exports import dataset, mind_file
from edward.exports.graphml import graphml
from edward.exports.mind_file import Contents
from edward.exports.present import as_of
from edward.exports.readable import csv_rows, markdown_days
from edward.replies.imports import Restored
from edward.requests.base import Request
from edward.requests.transfer import Export
from edward.services.minds import MindService
from edward.store.dump import Edge, Node, dump, head_of, load
from edward.store.mind_store import MindStore

# Seconds without a batch after which a restore is taken to have died with its daemon.
RESTORE_IDLE = 300
# Writers wait for an export, so it is packed quickly and not tightly.
PACKING = 1


class ExportService:
    def __init__(self, engine: Engine, minds: MindService) -> None:
        self._engine, self._minds = engine, minds

    def export(self, request: Export, file: IO[bytes]) -> None:
        """Writes a mind as it is at one revision. Writers wait meanwhile, so `file` should be local."""
        name = request.mind
        if request.format == "mind":
            self.write_mind(name, file)
        elif request.format == "mind.gz":
            with gzip.GzipFile("", "wb", PACKING, file) as packed:
                self.write_mind(name, cast("IO[bytes]", packed))
        elif request.format == "graphml":
            with self.dumping(name) as (view, elements):
                file.writelines(map(str.encode, graphml(as_of(elements, view.lived, self._engine.settings))))
        elif request.format == "dataset":
            with self.dumping(name) as (view, elements), ZipFile(file, "w", ZIP_DEFLATED) as archive:
                lines, moments = view.timeline.lines, view.timeline.moments.values()
                said = {moment.id: [lines[row] for row in moment.rows] for moment in moments}
                selection = dataset.Selection(request.min_strength, request.state)
                dataset.write(
                    archive, view.head, said, as_of(elements, view.lived, self._engine.settings), selection
                )
        else:
            self._write_lines(request, file)

    def write_mind(self, name: str, file: IO[bytes]) -> str:
        """Writes all that a mind holds, and returns its uid."""
        with self.dumping(name) as (view, elements):
            mind_file.write(
                file,
                name,
                head_of(self._engine.graph, view.head.uid),
                elements,
                self._engine.now().isoformat(),
            )
        return view.head.uid

    @contextmanager
    def dumping(self, name: str) -> Iterator[tuple[View, Iterator[Node | Edge]]]:
        """A mind and its dump, at one revision. Writers wait for its lines; learning waits for it all."""
        engine = self._engine

        def hold() -> tuple[View, ExitStack, ExitStack]:
            engine.learn(name)
            with ExitStack() as writers, ExitStack() as learners:
                view, _ = writers.enter_context(engine.hold(name, learning=False))
                learners.enter_context(engine.hold_graph(view))
                return view, writers.pop_all(), learners.pop_all()

        view, writers, learners = engine.graph.retry(hold)
        with writers, learners:
            yield view, self._until_closing(dump(engine.graph, view.head.uid, writers.close))

    def restore(self, request: Request, file: IO[bytes]) -> Restored:
        """Restores an export into a mind that is empty or does not exist."""
        return self.restore_minds({request.mind: (mind_file.check(file), file)})

    def restore_minds(self, checked: Mapping[str, tuple[Contents, IO[bytes]]]) -> Restored:
        """All of them or none: each is loaded unseen, and one transaction gives them their names."""
        engine = self._engine
        for name in checked:
            _require_empty(self._current(name))
        uids = {name: secrets.token_hex(8) for name in checked}
        try:
            for name, (contents, file) in checked.items():
                engine.check_disk()
                load(
                    engine.graph, uids[name], contents.head, self._until_closing(mind_file.elements_of(file))
                )
            replaced = self._name(uids)
        except BaseException:
            with suppress(EdwardError):  # With Neo4j out of reach, a chore does this later.
                self._abandon(uids.values())
            raise
        for view, revision in replaced:
            engine.release(view, revision, deleted=True)
            self._minds.purge(view.head.uid)
        for name in checked:
            engine.learner.wake(engine.minds.get(name))
        return {
            "minds": [
                {"mind": name, "lines": held.lines, "nodes": held.nodes, "edges": held.edges}
                for name, (held, _) in checked.items()
            ]
        }

    def abandon_stale_restores(self, idle: float = RESTORE_IDLE) -> None:
        self._abandon(self._engine.catalogue.stale_restores(idle))

    def _abandon(self, uids: Iterable[str]) -> None:
        for uid in uids:
            if self._engine.store(uid).mind.abandon_restore():
                self._minds.purge(uid)

    def _name(self, uids: Mapping[str, str]) -> list[tuple[View, int]]:
        """Returns the empty minds that gave up their names, each with its last revision."""
        engine, replaced = self._engine, []
        with engine.graph.transaction() as transaction:
            for view in (view for view in map(self._current, sorted(uids)) if view.exists):
                store = engine.store(view.head.uid, transaction)
                store.mind.lock()
                _require_empty(view, store)
                replaced.append((view, store.mind.discard()))
            for name, uid in uids.items():
                if not engine.store(uid, transaction).mind.name_restored(name):
                    raise Conflict(f"The mind {name!r} was written to meanwhile, so nothing was restored.")
        return replaced

    def _current(self, name: str) -> View:
        with self._engine.read(name) as view:
            return view

    def _write_lines(self, request: Export, file: IO[bytes]) -> None:
        with self._engine.read(request.mind) as view:
            view.check_exists()
            lines = list(view.lines())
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
            self._engine.check_running()
            yield element


def _require_empty(view: View, store: MindStore | None = None) -> None:
    if view.exists and (store or view.store).mind.holds_anything():
        raise Conflict(
            f"The mind {view.head.name!r} is not empty, so nothing was restored;"
            " restore into another with --mind NAME, or reset this one first."
        )
