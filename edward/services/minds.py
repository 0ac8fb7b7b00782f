"""Listing, renaming, resetting and deleting whole minds."""

from functools import partial

from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import Conflict
from edward.replies.minds import MindEmptied, MindList, MindRenamed
from edward.requests.admin import DeleteMind, ListMinds, RenameMind, ResetMind
from edward.store.minds import Catalogue


class MindService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def list_minds(self, request: ListMinds) -> MindList:
        return {"minds": self._engine.catalogue.all()}

    def rename_mind(self, request: RenameMind) -> MindRenamed:
        return {"mind": request.to, "lines": self._engine.graph.retry(partial(self._rename, request))}

    def reset_mind(self, request: ResetMind) -> MindEmptied:
        return self._empty(request.mind, renew=True)

    def delete_mind(self, request: DeleteMind) -> MindEmptied:
        return self._empty(request.mind, renew=False)

    def purge(self, uid: str) -> None:
        """Deletes the nodes of a mind that has no name. If this is cut off, `purge_discarded` finishes it."""
        store = self._engine.store(uid)
        for delete_some in (store.learning.wipe_some, store.mind.purge_some):
            while delete_some():
                if self._engine.closing.is_set():
                    return

    def purge_discarded(self) -> None:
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
        self.purge(view.head.uid)
        return {"mind": name, "forgotten": view.size}

    def _discard(self, name: str, renew: bool) -> View:
        with self._engine.hold(name) as (view, transaction):
            revision = view.store.mind.discard()
            self._engine.note_erasure()
            if renew:
                Catalogue(transaction).create(self._engine.minds.new_head(name))
        self._engine.release(view, revision, deleted=True)
        return view
