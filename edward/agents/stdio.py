"""MCP on standard input and output."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from edward.client.connection import Connection
from edward.errors import EdwardError
from edward.home import Home
from edward.importers.projects import project_of

# Both are within the minute that clients give a tool.
START_SECONDS = 20
REPLY_SECONDS = 35


def serve(home: Home, mind: str, folder: Path) -> None:
    """The handshake never waits for the daemon. A tool call does, and then says what it is waiting for."""
    connection = Connection(home, timeout=REPLY_SECONDS, wait=START_SECONDS)
    # It starts while the SDK loads. If it cannot, each tool call says why.
    with suppress(EdwardError):
        connection.waiting_for()
    from edward.agents.tools import Caller, create_server

    async def call(method: str, path: str, payload: dict[str, Any]) -> Any:
        return await asyncio.to_thread(connection.call, method, path, payload)

    # A desktop client starts its servers in one of these, which is no project.
    project = None if folder in (Path(folder.anchor), Path.home()) else project_of(str(folder))
    caller = Caller(mind, project, project_of, call)
    with connection:
        create_server(lambda context: caller).run()
