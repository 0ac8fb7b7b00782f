"""Restoring minds from an export or a backup."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO

from edward.engine.derivation import Derivation
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import BadInput, Conflict, EdwardError, NotFound
from edward.exports import erasures, mind_file
from edward.exports.authored import Authored
from edward.exports.erasures import Entry
from edward.exports.mind_file import Contents
from edward.ingest.reader import Reader
from edward.model import Line
from edward.replies.imports import Restored, RestoredMind
from edward.requests.base import Request
from edward.requests.transfer import RestoreBackup
from edward.runtime.backups import erasures_beside
from edward.runtime.recovery import Recovery
from edward.services.backups import BackupService
from edward.services.minds import MindService
from edward.store.dump import Edge, Node, load
from edward.store.mind_store import MindStore

# Seconds without a batch after which a restore is taken to have died with its daemon.
RESTORE_IDLE = 300


class RestoreService:
    def __init__(
        self,
        engine: Engine,
        reader: Reader,
        derivation: Derivation,
        minds: MindService,
        backups: BackupService,
    ) -> None:
        self._engine, self._reader, self._derivation = engine, reader, derivation
        self._minds, self._backups = minds, backups

    def restore(self, request: Request, file: IO[bytes]) -> Restored:
        """Restores an export into a mind that is empty or does not exist."""
        return {
            "minds": self._restore({request.mind: mind_file.check(file)}, self._backups.logged_erasures())
        }

    def restore_backup(self, request: RestoreBackup, file: IO[bytes]) -> Restored:
        """Restores the minds of a backup. Each must be empty or not exist."""
        found, log = mind_file.check_archive(file)
        entries = self._entries(log)
        if request.only:
            if request.only not in found:
                raise NotFound(f"The backup has no mind {request.only!r}, only {', '.join(found)}.")
            return {"minds": self._restore({request.to or request.only: found[request.only]}, entries)}
        if not found:
            raise BadInput("The zip holds no export of a mind.")
        kept = _not_deleted(found, entries)
        if not kept:
            raise NotFound(
                f"Every mind of this backup was deleted after it was made ({', '.join(found)}), so nothing"
                " was restored; --only NAME brings one back."
            )
        restored: Restored = {"minds": self._restore(kept, entries)}
        if deleted := [name for name in found if name not in kept]:
            restored["deleted"] = deleted
        return restored

    def recover(self, recovery: Recovery) -> None:
        """Fills a new store from the backup that `edward restore` chose. If cut off, it is done again."""
        if not (path := recovery.restore_from):
            return
        self.abandon_stale_restores(idle=-1)
        if not self._engine.catalogue.revisions():
            try:
                with path.open("rb") as file:
                    found, _ = mind_file.check_archive(file)
                    entries = self._entries(
                        log.read_bytes() if (log := erasures_beside(path)).exists() else b""
                    )
                    self._restore(_not_deleted(found, entries), entries)
            except (OSError, BadInput):
                raise recovery.lost(f"still empty, because {path} cannot be read") from None
        for name in self._engine.catalogue.rebuilding():
            self._derivation.derive(name)

    def abandon_stale_restores(self, idle: float = RESTORE_IDLE) -> None:
        self._abandon(self._engine.catalogue.stale_restores(idle))

    def _entries(self, log_beside_it: bytes) -> list[Entry]:
        """Both logs as one. They are the same unless the backup comes from another folder or home."""
        entries = (*self._backups.logged_erasures(), *erasures.decode(log_beside_it))
        return sorted({entry.encode(): entry for entry in entries}.values(), key=lambda entry: entry.at)

    def _restore(self, found: Mapping[str, Contents], entries: Sequence[Entry]) -> list[RestoredMind]:
        """All of them or none: each is loaded unseen, and one transaction gives them their names."""
        engine = self._engine
        for name in found:
            _require_empty(self._current(name))
        uids = {name: secrets.token_hex(8) for name in found}
        try:
            restored = [self._load(name, uids[name], contents, entries) for name, contents in found.items()]
            for name, contents in found.items():
                # A copy under another name goes its own way.
                if contents.uid and contents.name == name:
                    self._backups.log(Entry(engine.clock(), contents.uid, restored_as=uids[name]))
            replaced = self._name(uids)
        except BaseException:
            with suppress(EdwardError):  # With Neo4j out of reach, a chore does this later.
                self._abandon(uids.values())
            raise
        for view, revision in replaced:
            engine.release(view, revision, deleted=True)
            self._minds.purge(view.head.uid)
        for name, contents in found.items():
            if contents.uid:
                self._derivation.derive(name)
        engine.learner.resume()
        self._backups.save_soon()
        return restored

    def _load(self, name: str, uid: str, contents: Contents, entries: Sequence[Entry]) -> RestoredMind:
        self._engine.check_disk()
        head, lines = contents.head, contents.lines
        elements: Iterable[Node | Edge] = contents.elements()
        if contents.uid:
            authored = Authored.read(head, elements)
            authored.erase(_since(contents, entries), self._words_of)
            (head, elements), lines = authored.to_load(self._engine.clock()), len(authored.lines)
        load(self._engine.graph, uid, head, elements, self._engine.check_running)
        return {"mind": name, "lines": lines, "nodes": contents.nodes, "edges": contents.edges}

    def _words_of(self, lines: Sequence[Line]) -> set[str]:
        return {token for line in self._reader.read_words(lines) for token in line.reading.tokens}

    def _abandon(self, uids: Iterable[str]) -> None:
        for uid in uids:
            if self._engine.store(uid).mind.abandon_restore():
                self._minds.purge(uid)

    def _name(self, uids: Mapping[str, str]) -> list[tuple[View, int]]:
        """Returns the empty minds that gave up their names, each with its last revision."""
        engine, replaced = self._engine, []
        with engine.graph.transaction() as transaction:
            for view in (view for view in map(self._current, sorted(uids)) if view.exists):
                store = engine.store(view.head.uid, transaction)
                store.mind.lock()
                _require_empty(view, store)
                replaced.append((view, store.mind.discard()))
            for name, uid in uids.items():
                if not engine.store(uid, transaction).mind.name_restored(name):
                    raise Conflict(f"The mind {name!r} was written to meanwhile, so nothing was restored.")
        return replaced

    def _current(self, name: str) -> View:
        with self._engine.read(name) as view:
            return view


def _since(contents: Contents, entries: Sequence[Entry]) -> list[Entry]:
    return erasures.since(entries, contents.uid, contents.head["revision"]) if contents.uid else []


def _not_deleted(found: Mapping[str, Contents], entries: Sequence[Entry]) -> dict[str, Contents]:
    return {
        name: contents
        for name, contents in found.items()
        if not any(entry.whole_mind for entry in _since(contents, entries))
    }


def _require_empty(view: View, store: MindStore | None = None) -> None:
    if view.exists and (store or view.store).mind.holds_anything():
        raise Conflict(
            f"The mind {view.head.name!r} is not empty, so nothing was restored;"
            " restore into another with --mind NAME, or reset this one first."
        )
