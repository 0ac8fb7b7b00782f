"""MCP on standard input and output."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from edward.client.connection import Connection
from edward.errors import EdwardError
from edward.home import Home
from edward.importers.projects import project_given, project_of

# Both are within the minute that clients give a tool.
START_SECONDS = 20
REPLY_SECONDS = 35


def serve(home: Home, mind: str, folder: str) -> None:
    """The handshake never waits for the daemon. A tool call does, and then says what it is waiting for."""
    connection = Connection(home, timeout=REPLY_SECONDS, wait=START_SECONDS)
    # It starts while the SDK loads. If it cannot, each tool call says why.
    with suppress(EdwardError):
        connection.waiting_for()
    from edward.agents.tools import Caller, create_server

    async def call(method: str, path: str, payload: dict[str, Any]) -> Any:
        return await asyncio.to_thread(connection.call, method, path, payload)

    caller = Caller(mind, project_at(folder), project_given, call)
    with connection:
        create_server(lambda context: caller).run()


def project_at(folder: str) -> str | None:
    # With no workspace open, an editor leaves its variable empty or as it was written.
    path = Path("" if "${" in folder else folder).expanduser()
    if not (path.is_dir() or path.is_absolute()):
        return folder
    path = path.resolve()
    # A desktop client starts its servers in one of these, which is no project.
    return None if path in (Path(path.anchor), Path.home().resolve()) else project_of(str(path))
