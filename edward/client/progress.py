"""What a start is doing, shown on standard error. Standard output may be carrying a protocol."""

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

FIRST_DOWNLOAD = "downloading Java"
FIRST_RUN = (
    "This first run downloads Java, Neo4j, Redis and a small embedding model: about 750 MB of disk."
    " A model of about 500 MB that finds answers follows when it is needed. None of your data is sent."
)


class StepDisplay:
    """Bars on a terminal; elsewhere, one line for each download. It costs nothing until it is used."""

    def __init__(self) -> None:
        self._bars: Progress | None = None
        self._tasks: dict[str, TaskID] = {}
        self._printed: set[str] = set()

    def show(self, steps: Mapping[str, float | None]) -> None:
        if FIRST_DOWNLOAD in steps and FIRST_RUN not in self._printed:
            self._printed.add(FIRST_RUN)
            print(FIRST_RUN, file=sys.stderr, flush=True)
        if sys.stderr.isatty():
            self._draw(steps)
            return
        for step in steps.keys() - self._printed:
            self._printed.add(step)
            if step.startswith("downloading"):
                print(f"Edward is {step}.", file=sys.stderr, flush=True)

    def _draw(self, steps: Mapping[str, float | None]) -> None:
        from rich.console import Console
        from rich.progress import Progress

        if self._bars is None:
            self._bars = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bars.start()
        for step in self._tasks.keys() - steps.keys():
            self._bars.remove_task(self._tasks.pop(step))
        for step, share in steps.items():
            if step not in self._tasks:
                self._tasks[step] = self._bars.add_task(f"Edward is {step}", total=None)
            if share is not None:
                self._bars.update(self._tasks[step], total=1, completed=share)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._bars:
            self._bars.stop()
