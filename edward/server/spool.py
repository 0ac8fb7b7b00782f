"""Large bodies wait in a temporary file that has no name, so that not even a crash leaves one behind."""

import io
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from edward.errors import BadInput, Unavailable

RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


@asynccontextmanager
async def received(http: Request) -> AsyncIterator[IO[bytes]]:
    with TemporaryFile() as spool:
        try:
            async for chunk in http.stream():
                await run_in_threadpool(spool.write, chunk)
            spool.seek(0)
        except ClientDisconnect:
            raise BadInput("The upload was cut off, so nothing was stored.") from None
        except OSError as error:
            raise Unavailable(
                f"The upload cannot be kept in the temporary folder: {error.strerror}."
            ) from None
        yield spool


def reopen(spool: IO[bytes]) -> IO[bytes]:
    """Another reader of the same file, with a position of its own."""
    return io.BufferedReader(_View(spool.fileno()))


class _View(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._position = descriptor, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = os.pread(self._descriptor, len(buffer), self._position)
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, os.fstat(self._descriptor).st_size)[whence]
        if position < 0:
            raise OSError("seek before the start")
        self._position = position
        return position
