"""Writing a mind out."""

import gzip
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile

from edward.engine.engine import Engine
from edward.engine.view import View
from edward.exports import dataset, mind_file
from edward.exports.archive import PACKING
from edward.exports.graphml import graphml
from edward.exports.present import as_of
from edward.exports.readable import csv_rows, markdown_days
from edward.requests.transfer import Export
from edward.store.dump import Edge, Node, dump, head_of


class ExportService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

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

    def write_mind(self, name: str, file: IO[bytes], while_held: Callable[[str], None] | None = None) -> str:
        """Writes all that a mind holds, and returns its uid. `while_held` gets that while writers wait."""
        with self.dumping(name) as (view, elements):
            if while_held:
                while_held(view.head.uid)
            head = head_of(self._engine.graph, view.head.uid)
            mind_file.write(file, mind_file.header(name, head, self._engine.now().isoformat()), elements)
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
