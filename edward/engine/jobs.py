"""Work that no caller waits for."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from edward.errors import EdwardError

log = logging.getLogger(__name__)


@contextmanager
def tried_again_later(work: str) -> Iterator[None]:
    """Logs a failure and goes on, so that one mind's fault does not end the thread that serves them all."""
    try:
        yield
    except EdwardError as error:
        log.warning("%s will be tried again after: %s", work, type(error).__name__)
    except Exception:
        log.exception("%s has failed, and will be tried again", work)


class Failures(dict[str, str]):
    """Why each kind of work failed, from its last failure until it next succeeds."""

    @contextmanager
    def watching(self, work: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # Other errors' messages may quote a user's text.
            own = isinstance(error, EdwardError)
            self[work] = str(error) if own else f"{type(error).__name__}; the daemon's log shows where."
            raise
        self.pop(work, None)


class Jobs:
    """Runs some jobs in turn on one thread, every so many seconds, until `closing` is set."""

    def __init__(
        self, jobs: Sequence[Callable[[], object]], every: float, closing: threading.Event, once: bool = False
    ) -> None:
        self._jobs, self._every, self._closing, self._once = jobs, every, closing, once
        self._thread = threading.Thread(target=self._work, name=jobs[0].__name__, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def join(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def _work(self) -> None:
        while not self._closing.wait(self._every):
            for job in self._jobs:
                with tried_again_later(job.__qualname__):
                    job()
            if self._once:
                return
