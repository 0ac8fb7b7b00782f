"""The records of a mind's imports."""

from collections.abc import Mapping
from datetime import datetime

from edward.replies.imports import ImportReply
from edward.store.repository import Repository


class ImportRepository(Repository):
    def begin(self, new_id: str, name: str, key: str | None, at: datetime) -> str:
        """Returns `new_id`, or the id of an unfinished import with the same key."""
        return str(self._run("imports/begin", id=new_id, name=name, key=key, at=at.isoformat())[0]["id"])

    def exists(self, import_id: str) -> bool:
        return bool(self._run("imports/find", id=import_id))

    def finish(self, import_id: str, state: str, formats: list[str], skipped: int) -> None:
        self._run("imports/finish", id=import_id, state=state, formats=formats, skipped=skipped)

    def all(self, lines: Mapping[str | None, int]) -> list[ImportReply]:
        """Oldest first. `lines` says how many lines each import has."""
        return [run | {"lines": lines.get(run["id"], 0)} for [run] in self._run("imports/list")]

    def delete(self, import_id: str) -> None:
        self._run("imports/delete", id=import_id)
