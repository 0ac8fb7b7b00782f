"""What all downloads share: progress, one process at a time, and one way to fail."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from edward.errors import Unavailable

Progress = Callable[[str, float | None], None]
"""Told what is under way, such as "downloading Java", and the share that is done, where known."""


def unreported(step: str, share: float | None) -> None:
    """The progress of work that nobody watches."""


@contextmanager
def downloading(name: str, folder: Path, mirror_setting: str) -> Iterator[None]:
    """Keep other homes out of a folder of the cache while `name` is fetched into it."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            yield
    except Unavailable:
        raise
    # The registries' clients share no error class, and their messages can quote a mirror's password.
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise Unavailable(f"Edward could not save {name} in {folder}: {error.strerror}.") from error
        raise Unavailable(
            f"Edward could not download {name}; check the network or EDWARD_{mirror_setting}, and try again."
        ) from error
