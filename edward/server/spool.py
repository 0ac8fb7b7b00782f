"""Large bodies wait in a temporary file that has no name, so that not even a crash leaves one behind."""

import io
import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from edward.errors import BadInput, Unavailable

T = TypeVar("T")
CHUNK_BYTES = 1 << 20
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
            raise _no_room(error) from None
        yield spool


def download(write: Callable[[IO[bytes]], T], name: str, media_type: str) -> tuple[Response, T]:
    """The file is whole before it is sent, so a slow client holds no lock, and a failure has its status."""
    with ExitStack() as held:
        try:
            spool = held.enter_context(TemporaryFile())
            result = write(spool)
            size = spool.tell()
            spool.seek(0)
        except OSError as error:
            raise _no_room(error) from None
        held.pop_all()

    def chunks() -> Iterator[bytes]:
        with spool:
            while chunk := spool.read(CHUNK_BYTES):
                yield chunk

    headers = {
        "Content-Length": str(size),
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
    return StreamingResponse(chunks(), headers=headers, media_type=media_type), result


def _no_room(error: OSError) -> Unavailable:
    return Unavailable(f"The daemon's temporary folder cannot hold the file: {error.strerror}.")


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
