"""A process that outlives a hook: it queues the turn on its standard input, if any, and delivers the queue.

Masking a long text and starting the daemon both take longer than a hook may.
"""

import json
import os
import sys
from functools import partial

from edward import limits
from edward.agents import queue
from edward.client.connection import Connection
from edward.errors import EdwardError
from edward.home import Home
from edward.importers.turns import turn_event

REPLY_SECONDS = 120
START_SECONDS = 1800  # a first start downloads the servers and the model


def main() -> None:
    home = Home.from_env()
    turn = json.load(sys.stdin.buffer)
    if turn and (event := turn_event(turn["session"], None, turn["speaker"], turn["text"])):
        event |= {"text": event["text"][: limits.LINE_CHARS], "at": turn["at"], "project": turn["project"]}
        queue.enqueue(home, {"mind": turn["mind"], "event": event})
    # The hook waits for this, for as long as it can.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        with Connection(home, timeout=REPLY_SECONDS, wait=START_SECONDS) as connection:
            queue.deliver(home, partial(connection.call, "POST", queue.ROUTE))
    except EdwardError:
        sys.exit(1)


if __name__ == "__main__":
    main()
