"""Turns that hooks queued while the daemon was away."""

from contextlib import suppress

from edward.agents import queue
from edward.errors import Unavailable
from edward.home import Home
from edward.requests.agents import LateTurn
from edward.services.brain import EdwardBrain


def take_queue(brain: EdwardBrain, home: Home) -> None:
    """What cannot be kept now stays in the queue."""
    with suppress(Unavailable, OSError):
        queue.deliver(home, lambda payload: brain.handle(LateTurn.model_validate(payload)))
