"""Step 2, a page at a time: writes down fading, prunes, and moves Concepts and Moments between states.

The learner takes a step with each batch, and sleep takes all that are left.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from edward.brain.lease import Lease
from edward.brain.mind import Mind
from edward.config import Settings
from edward.memory.fading import fading_parameters, moment_state, state_after

PAGE_CONCEPTS = 100
PAGE_MOMENTS = 1000
USUAL_IMPORTANCE = 0.5


@dataclass(frozen=True, slots=True)
class Sweep:
    """How far a sweep has got. A step gives a new one, so a step that is rolled back counts for nothing."""

    leeway: float = 0.0  # lived days of fading that are not worth writing down
    dry: bool = False
    after_concept: str | None = ""  # None once they are all swept
    after_moment: str | None = ""
    changed: Counter[str] = field(default_factory=Counter)
    doomed: Counter[str] = field(default_factory=Counter)  # each Concept's synapses that a dry run left

    @property
    def done(self) -> bool:
        return self.after_concept is None and self.after_moment is None

    def step(self, mind: Mind, lease: Lease, lived: float, settings: Settings) -> "Sweep":
        sweep = replace(self, changed=self.changed.copy(), doomed=self.doomed.copy())
        if sweep.after_concept is not None:
            return replace(sweep, after_concept=sweep._concepts(mind, lease, lived, settings))
        return replace(sweep, after_moment=sweep._moments(lease, lived, settings))

    def _concepts(self, mind: Mind, lease: Lease, lived: float, settings: Settings) -> str | None:
        page = lease.run(
            "sleep/synapses",
            after=self.after_concept,
            limit=PAGE_CONCEPTS,
            leeway=self.leeway,
            dry=self.dry,
            lived=lived,
            **fading_parameters(settings),
        )
        states, orphans = [], []
        # A synapse leaves the smaller name, so all of a Concept's are swept by the time it is reached.
        for row in page:
            name, pruned = row["name"], row["pruned"]
            self.changed.update(faded=row["faded"], scaled_down=row["scaled_down"], pruned=len(pruned))
            if self.dry:
                self.doomed.update([name] * len(pruned) + pruned)
            state = row["given_state"] or state_after(lived - row["lived"], settings)
            if row["synapses"] == self.doomed.pop(name, 0) and state != "active" and not _is_held(mind, row):
                orphans.append(name)
            elif state != row["state"]:
                states.append([name, state])
        self.changed.update(f"concept {state}" for _, state in states)
        self.changed.update(orphans=len(orphans))
        if states and not self.dry:
            lease.run("sleep/concept_states", states=states)
        if orphans and not self.dry:
            lease.run("concepts/delete", names=orphans)
            lease.advance(dropped=lease.version)
        if not self.dry and (orphans or any(row["pruned"] for row in page)):
            lease.advance(unsettled=True)
        return page[-1]["name"] if len(page) == PAGE_CONCEPTS else None

    def _moments(self, lease: Lease, lived: float, settings: Settings) -> str | None:
        page = lease.run(
            "sleep/moments", after=self.after_moment, limit=PAGE_MOMENTS, often=settings.MEMORY_MIN_USES
        )
        states = []
        for row in page:
            idle = lived - max(row["lived"], row["used"])
            state = moment_state(idle, row["memory"] or row["often"], row["pinned"], settings)
            self.changed.update({f"moment {state}": state != row["state"], "promoted": row["often"]})
            if state != row["state"] or row["often"]:
                states.append(
                    {"id": row["id"], "lived": row["lived"], "state": state, "promote": row["often"]}
                )
        if states and not self.dry:
            lease.run("sleep/moment_states", states=states)
        return page[-1]["id"] if len(page) == PAGE_MOMENTS else None


def _is_held(mind: Mind, row: Any) -> bool:
    """Whether the user made this Concept, as a step of a path, or gave it a state or an importance."""
    if row["given_state"] or row["importance"] != USUAL_IMPORTANCE:
        return True
    with mind.lock:
        return any(mind.timeline.lines[at].kind == "path" for at in mind.concepts.rows(row["name"]))
