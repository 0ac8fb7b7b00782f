"""What each of a mind's repositories is made from."""

from collections.abc import Collection
from typing import Any

from neo4j import Record

from edward.config import Settings
from edward.store.graph import Runner


class Repository:
    def __init__(self, runner: Runner, uid: str, settings: Settings) -> None:
        self._runner, self._uid, self._settings = runner, uid, settings

    def _run(self, statement: str, /, **parameters: Any) -> list[Record]:
        return self._runner.run(statement, mind=self._uid, **parameters)

    def _fading(self) -> dict[str, float]:
        """What a statement needs to apply `memory.fading` to edges that never leave Neo4j."""
        return {
            "half_life": self._settings.SYNAPSE_HALF_LIFE_DAYS,
            "scale_down": self._settings.SYNAPSE_SCALE_DOWN,
            "floor": self._settings.SYNAPSE_FLOOR,
            "core_strength": self._settings.CORE_SYNAPSE_MIN_STRENGTH,
        }

    def _stages(self, lived: float, only: Collection[str] | None) -> dict[str, Any]:
        """The parameters of a statement that counts by state."""
        settings = self._settings
        stages = [settings.INACTIVE_AFTER_DAYS, settings.DORMANT_AFTER_DAYS, settings.FORGOTTEN_AFTER_DAYS]
        return {"lived": lived, "stages": stages, "only": None if only is None else dict.fromkeys(only, True)}
