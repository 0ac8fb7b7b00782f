"""Listing, renaming, resetting and deleting whole minds."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import Conflict
from edward.model import Erasure
from edward.replies.minds import MindEmptied, MindList, MindRenamed
from edward.requests.admin import DeleteMind, ListMinds, RenameMind, ResetMind
from edward.store.minds import Catalogue

# How long the caller of a delete waits for it. The mind is out of sight from the start.
PURGE_SECONDS = 5


class MindService:
    def __init__(self, engine: Engine, on_rename: Callable[[str, str], None]) -> None:
        self._engine, self._on_rename = engine, on_rename

    def list_minds(self, request: ListMinds) -> MindList:
        return {"minds": self._engine.catalogue.all()}

    def rename_mind(self, request: RenameMind) -> MindRenamed:
        lines = self._engine.graph.retry(partial(self._rename, request))
        self._on_rename(request.mind, request.to)
        return {"mind": request.to, "lines": lines}

    def reset_mind(self, request: ResetMind) -> MindEmptied:
        return self._empty(request.mind, renew=True)

    def delete_mind(self, request: DeleteMind) -> MindEmptied:
        return self._empty(request.mind, renew=False)

    def purge(self, uid: str, seconds: float = math.inf) -> None:
        """Deletes the nodes of a mind with no name. `purge_discarded` does what is left after `seconds`."""
        store, deadline = self._engine.store(uid), time.monotonic() + seconds
        for delete_some in (store.mind.purge_some_lines, store.learning.wipe_some, store.mind.purge_some):
            while delete_some():
                if self._engine.closing.is_set() or time.monotonic() > deadline:
                    return

    def purge_discarded(self) -> None:
        with self._engine.failures.watching("purge"):
            for uid in self._engine.catalogue.discarded():
                self.purge(uid)

    def _rename(self, request: RenameMind) -> int:
        with self._engine.hold(request.mind) as (view, _):
            if (revision := view.store.mind.rename(request.to)) is None:
                raise Conflict(f"There is already a mind named {request.to!r}.")
        self._engine.release(view, revision, deleted=False)
        return view.size

    def _empty(self, name: str, renew: bool) -> MindEmptied:
        view = self._engine.graph.retry(partial(self._discard, name, renew))
        self.purge(view.head.uid, PURGE_SECONDS)
        return {"mind": name, "forgotten": view.size}

    def _discard(self, name: str, renew: bool) -> View:
        with self._engine.hold(name) as (view, transaction):
            revision = view.store.mind.discard()
            self._engine.note_erasure(Erasure(replace(view.head, revision=revision), whole_mind=True))
            if renew:
                Catalogue(transaction).create(self._engine.minds.new_head(name))
        self._engine.release(view, revision, deleted=True)
        return view
