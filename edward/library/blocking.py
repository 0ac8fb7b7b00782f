"""The library. Its methods that are plain operations are in `operations.py`."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from copy import copy
from pathlib import Path
from typing import Any, Literal, Self, Unpack, cast

from edward.client.connection import Connection
from edward.client.events import new_id
from edward.errors import BadInput
from edward.home import Home
from edward.library.operations import Operations
from edward.library.sending import listed, sendable
from edward.library.shapes import About, Event
from edward.replies.imports import ImportReport, Restored
from edward.replies.lines import Captured

FilePath = str | os.PathLike[str]


class Edward(Operations):
    """One mind. It is safe to share between threads, and the daemon starts when it is first needed.

    What is not given comes from EDWARD_MIND, EDWARD_HOME, EDWARD_URL and EDWARD_TOKEN. `timeout` is the most
    seconds to wait for a reply. Every failure is an `EdwardError`.
    """

    def __init__(
        self,
        mind: str | None = None,
        *,
        home: FilePath | None = None,
        url: str | None = None,
        token: str | None = None,
        timeout: float | None = None,
    ) -> None:
        connection = Connection(Home.from_env(home), url, token, timeout=timeout)
        super().__init__(connection, mind if mind is not None else connection.home.mind)

    def with_mind(self, mind: str) -> Self:
        """Another mind over the same connections, such as one for each of an application's users."""
        if not mind:
            raise BadInput("The mind's name is empty.")
        other = copy(self)
        other.mind = mind
        return other

    def ingest(self, text: str, **about: Unpack[About]) -> Captured:
        """Stores one line. It can be recalled when this returns."""
        return self.capture([{"text": text, **about}])

    def capture(self, events: Iterable[Event | Mapping[str, Any] | str]) -> Captured:
        """Stores up to 1,000 lines, all or none. Those without an id get one here, so a retry is safe.

        A chat message, as `{role, content}`, is taken as it is.
        """
        if isinstance(events, str | dict):
            raise BadInput("`capture` takes a list of events; for one line, use `ingest`.")
        given: Iterable[dict[str, Any]] = (
            dict(event) if isinstance(event, Mapping) else {"text": event} for event in events
        )
        minted = [{"id": new_id()} | sendable(event) for event in given]
        return cast(Captured, self.call("POST", "/capture", events=minted))

    def import_files(
        self,
        *paths: FilePath,
        me: str | Iterable[str] = (),
        timezone: str | None = None,
        day_first: bool | None = None,
        dry_run: bool = False,
        explain: bool = False,
    ) -> ImportReport:
        """Imports files, folders and zips, as `edward import` does. See the report's `problems`."""
        from edward.importers.entries import Options
        from edward.importers.files import Files
        from edward.importers.run import Import
        from edward.importers.times import zone_named

        def sink(step: str, fields: dict[str, Any]) -> Any:
            return self.call("POST", f"/imports/{step}", **fields)

        options = Options(zone_named(timezone), day_first, tuple(listed(me)))
        with closing(Files(options)) as files:
            run = Import.of_paths(
                files, [Path(path) for path in paths], None if dry_run else sink, explain=explain
            )
            for _ in run.steps():
                pass
        return run.report

    def export(self, path: FilePath, format: Literal["mind", "markdown", "csv", "graphml"] = "mind") -> None:
        """Writes the mind to a file, replacing any of that name. `restore` reads the format `mind`."""
        from edward.exports.saving import saving

        with saving(Path(path).expanduser()) as file:
            file.writelines(self._connection.stream("GET", "/export", {"mind": self.mind, "format": format}))

    def restore(self, path: FilePath) -> Restored:
        """Restores an export into this mind, which must be empty."""
        try:
            with Path(path).expanduser().open("rb") as file:
                return cast(Restored, self._connection.upload("/restore", {"mind": self.mind}, file))
        except OSError as error:
            raise BadInput(f"{path} cannot be read: {error.strerror}.") from None

    def call(self, method: Literal["GET", "POST"], path: str, /, **fields: Any) -> dict[str, Any]:
        """Any route of the HTTP API that takes a mind."""
        return self._connection.call(method, path, {"mind": self.mind} | sendable(fields))

    def close(self) -> None:
        """Closes the idle connections. The daemon runs on."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Edward({self.mind!r})"
