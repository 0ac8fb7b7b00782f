"""A process that outlives a hook: it queues the turn on its standard input, if any, and delivers the queue.

Masking a long text, or waiting for a busy daemon, takes longer than a hook may.
"""

import json
import os
import sys
from contextlib import suppress
from functools import partial

from edward import limits
from edward.agents import queue
from edward.client.connection import Connection
from edward.errors import EdwardError
from edward.home import Home
from edward.importers.turns import files_metadata, turn_event

REPLY_SECONDS = 120


def main() -> None:
    home = Home.from_env()
    turn = json.load(sys.stdin.buffer)
    if turn and (event := turn_event(turn["session"], None, turn["speaker"], turn["text"])):
        event |= {"text": event["text"][: limits.LINE_CHARS], "at": turn["at"], "project": turn["project"]}
        metadata = {"metadata": files_metadata(turn.get("files", []))}
        queue.enqueue(home, {"mind": turn["mind"], "event": event | metadata})
    # This closes the pipe that the hook waits on, for as long as it can.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EdwardError), Connection(home, timeout=REPLY_SECONDS, wait=0) as connection:
        # A daemon of this home takes the queue itself when it starts.
        if not connection.local or connection.local.presence():
            queue.deliver(home, partial(connection.call, "POST", queue.ROUTE))


if __name__ == "__main__":
    main()
