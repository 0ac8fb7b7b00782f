"""Work that no caller waits for."""

import logging
from collections.abc import Iterator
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
