"""Step 2, a page at a time: writes down fading, prunes, and moves Concepts and Moments between states.

The learner takes a step with each batch, and sleep takes all that are left.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

from edward.config import Settings
from edward.engine.lease import Lease
from edward.engine.mind import Mind
from edward.memory.fading import moment_state, state_after
from edward.store.learning import SweptConcept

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

    def step(self, lease: Lease, settings: Settings) -> "Sweep":
        sweep = replace(self, changed=self.changed.copy(), doomed=self.doomed.copy())
        if self.after_concept is not None:
            return replace(sweep, after_concept=sweep._concepts(self.after_concept, lease, settings))
        return replace(sweep, after_moment=sweep._moments(self.after_moment or "", lease, settings))

    def _concepts(self, after: str, lease: Lease, settings: Settings) -> str | None:
        page = lease.store.learning.fade_page(after, PAGE_CONCEPTS, lease.lived, self.leeway, self.dry)
        states, orphans = {}, []
        # A synapse leaves the smaller name, so all of a Concept's are swept by the time it is reached.
        for one in page:
            self.changed.update(faded=one.faded, scaled_down=one.scaled_down, pruned=len(one.pruned))
            if self.dry:
                self.doomed.update([one.name] * len(one.pruned) + one.pruned)
            state = one.given_state or state_after(lease.lived - one.lived, settings)
            unlinked = one.synapses == self.doomed.pop(one.name, 0)
            if unlinked and state != "active" and not _is_authored(lease.mind, one):
                orphans.append(one.name)
            elif state != one.state:
                states[one.name] = state
        self.changed.update(f"concept {state}" for state in states.values())
        self.changed.update(orphans=len(orphans))
        if states and not self.dry:
            lease.store.learning.set_states(states)
        if orphans and not self.dry:
            lease.store.concepts.delete(orphans)
            lease.advance(dropped=lease.version)
        if not self.dry and (orphans or any(one.pruned for one in page)):
            lease.advance(unsettled=True)
        return page[-1].name if len(page) == PAGE_CONCEPTS else None

    def _moments(self, after: str, lease: Lease, settings: Settings) -> str | None:
        page, moved = lease.store.moments.page(after, PAGE_MOMENTS), []
        for one in page:
            idle = lease.lived - max(one.lived, one.used)
            state = moment_state(idle, one.memory or one.often, one.pinned, settings)
            self.changed.update({f"moment {state}": state != one.state, "promoted": one.often})
            if state != one.state or one.often:
                moved.append((one, state))
        if moved and not self.dry:
            lease.store.moments.set_states(moved)
        return page[-1].id if len(page) == PAGE_MOMENTS else None


def _is_authored(mind: Mind, concept: SweptConcept) -> bool:
    """Whether the user made this Concept, as a step of a path, or gave it a state, importance or kind."""
    if concept.given_state or concept.importance != USUAL_IMPORTANCE:
        return True
    with mind.locks.reading():
        if (known := mind.concepts.by_name.get(concept.name)) and known.given_kind:
            return True
        return any(mind.timeline.lines[row].kind == "path" for row in mind.concepts.rows(concept.name))
