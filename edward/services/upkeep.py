"""How the work in the background is going, for `edward doctor`."""

from edward.engine.engine import Engine
from edward.replies.compaction import Upkeep
from edward.requests.admin import ShowUpkeep
from edward.services.backups import BackupService


class UpkeepService:
    def __init__(self, engine: Engine, backups: BackupService) -> None:
        self._engine, self._backups = engine, backups

    def upkeep(self, request: ShowUpkeep) -> Upkeep:
        engine, newest = self._engine, self._backups.newest()
        return {
            "backup": str(newest[0]) if newest else None,
            "backup_age": max(engine.clock() - newest[1], 0.0) if newest else None,
            "failing": dict(engine.failures),
            "purging": len(engine.catalogue.discarded()),
            "rebuilding": engine.catalogue.rebuilding(),
        }
