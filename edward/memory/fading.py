"""The lived clock, and what it does to a synapse or a state. All are closed forms of lived time."""

import math
from collections.abc import Callable

from edward.config import Settings
from edward.model import Head, State

DAY = 86_400


def lived_now(head: Head, now: float, settings: Settings) -> float:
    """The lived clock in days: its value at the last live line, plus the time since, up to a cap."""
    idle = 0.0 if head.lived_at is None else (now - head.lived_at) / DAY
    return head.lived + min(max(idle, 0.0), settings.LIVED_MAX_IDLE_DAYS)


def fading(idle: float, settings: Settings) -> Callable[[float], float]:
    """What `idle` lived days make of a non-core strength.

    It halves each half-life when weak, and falls faster the stronger it is. Fading in two steps gives
    what one long step gives, so it does not matter how often sleep writes it down.
    """
    scale_down = settings.SYNAPSE_SCALE_DOWN
    growth = math.exp2(min(max(idle, 0) / settings.SYNAPSE_HALF_LIFE_DAYS, 500))
    return lambda strength: 1 / ((1 / strength + scale_down) * growth - scale_down)


def moment_state(idle: float, memory: bool, pinned: bool, settings: Settings) -> State:
    """A pinned Moment stays active, and a Memory is never archived."""
    state = "active" if pinned else state_after(idle, settings)
    return "dormant" if memory and state == "forgotten" else state


def state_after(idle: float, settings: Settings) -> State:
    if idle >= settings.FORGOTTEN_AFTER_DAYS:
        return "forgotten"
    if idle >= settings.DORMANT_AFTER_DAYS:
        return "dormant"
    return "inactive" if idle >= settings.INACTIVE_AFTER_DAYS else "active"
