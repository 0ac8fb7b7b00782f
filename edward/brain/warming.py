"""A statement can take a second to plan. The daemon pays that at its start, so that no caller does."""

import secrets
from contextlib import suppress
from dataclasses import replace

from edward.brain.events import Event
from edward.brain.keeping import commit
from edward.brain.lease import take_lease
from edward.brain.mind import Mind
from edward.brain.recalling import Recalling, Scope
from edward.brain.reinforcing import Uses
from edward.ingest.pipeline import prepare
from edward.language.languages import detect
from edward.store.graph import Transaction
from edward.store.rows import head_from

SAID = "I live in Leeds, and yesterday I went hiking with Anna"
ROUNDS = 20  # enough for Java to compile a write's path

# Neo4j keeps one plan for a transaction that has written nothing yet, and another for one that has.
BEFORE_A_WRITE = (
    "lines/keep minds/find minds/create lines/since concepts/since learning/lock minds/lock imports/find"
    " imports/finish concepts/lived"
)
AFTER_A_WRITE = "learning/save minds/save imports/begin"
# A plan depends on each parameter's type, and on its length to the next power of ten.
EXAMPLES = {
    **dict.fromkeys(("name", "id", "state"), "short"),
    **dict.fromkeys(("mind", "key", "at"), "more than ten long"),
    **dict.fromkeys(("revision", "version", "format", "skipped"), 0),
    **{name: {} for name in ("head", "progress", "batch")},
    "formats": ["example"],
    "names": [],
}


class _Undo(Exception):
    pass


class Warming(Recalling):
    def warm_up(self) -> None:
        """Takes a line through a mind that is never committed."""
        with suppress(_Undo), self.graph.transaction() as transaction:
            self._rehearse(transaction)
            self._plan(transaction, AFTER_A_WRITE)
            raise _Undo
        # These come second: a plan is dropped once the store learns a property name that it lacked.
        with self.graph.transaction() as transaction:
            self._plan(transaction, BEFORE_A_WRITE)
        # Even an English chat soon has a line that needs the language identifier.
        detect("¿Qué tal?")

    def _plan(self, transaction: Transaction, statements: str) -> None:
        for statement in statements.split():
            if not self.closing.is_set():
                transaction.plan(statement, **EXAMPLES)

    def _rehearse(self, transaction: Transaction) -> None:
        made = self.minds.new(secrets.token_hex())
        transaction.run("minds/create", **made)
        mind = Mind(head_from(made["head"]), self.settings)
        [line] = self.reader.read([Event(text=SAID).line(self.now())])
        for number in range(ROUNDS):
            said, head = replace(line, id=str(number), episode=str(number)), mind.head
            ingest = prepare([said], head, mind.concepts, mind.timeline, self.clock(), self.settings)
            commit(transaction, ingest, head.revision, self.settings)
            mind.add([heard.line for heard in ingest.heard.values()])
            mind.head = ingest.head
        self.find(mind, SAID, Scope(), k=1)
        if not self.closing.is_set() and (lease := take_lease(mind, transaction)):
            self.learner.learn(mind, lease)
            self.learner.settle(mind, lease)
            self.strengthen(mind, lease, Uses())
            self.minds.take_graph(mind, lease.progress, transaction)
