"""A dump with strengths and states as they are now, which may be later than sleep last wrote them down."""

from collections.abc import Iterable, Iterator

from edward.config import Settings
from edward.memory.fading import fading, moment_state, state_after
from edward.store.dump import Edge, Node


def as_of(elements: Iterable[Node | Edge], lived: float, settings: Settings) -> Iterator[Node | Edge]:
    for element in elements:
        held = element.properties
        if isinstance(element, Edge):
            if element.type == "SYNAPSE" and not held["core"]:
                held["strength"] = fading(lived - held["lived"], settings)(held["strength"])
        elif "Concept" in element.labels:
            held["state"] = held.get("given_state") or state_after(lived - held["lived"], settings)
        elif "Moment" in element.labels:
            held["memory"] = "Memory" in element.labels
            idle = lived - max(held["lived"], held.get("used", 0.0))
            held["state"] = moment_state(idle, held["memory"], held.get("pinned", False), settings)
        yield element
