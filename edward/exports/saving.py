"""Writes an export so that a failure leaves no half file, and only its owner can read it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from edward.errors import BadInput
from edward.home import replacing


@contextmanager
def saving(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a file; name a file to write.")
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
