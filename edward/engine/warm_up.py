"""A statement can take a second to plan. The daemon pays that at its start, so that no caller does."""

import secrets
from contextlib import suppress
from dataclasses import replace

from edward.engine.engine import Engine
from edward.engine.lease import Lease
from edward.engine.mind import Mind
from edward.engine.uses import Uses
from edward.ingest.pipeline import prepare
from edward.memory.index import LineIndex
from edward.model import Line
from edward.store import plans
from edward.store.graph import Transaction
from edward.store.minds import Catalogue

ROUNDS = 20  # enough for Java to compile a write's path


class _Undo(Exception):
    pass


def warm_up(engine: Engine, line: Line) -> LineIndex:
    """Takes a line that has been read through a mind that is never committed, and returns its index."""
    mind = Mind(engine.minds.new_head(secrets.token_hex()), engine.settings)
    with suppress(_Undo), engine.graph.transaction() as transaction:
        _rehearse(engine, mind, line, transaction)
        _plan(engine, transaction, plans.AFTER_A_WRITE)
        raise _Undo
    # These come second: a plan is dropped once the store learns a property name that it lacked.
    with engine.graph.transaction() as transaction:
        _plan(engine, transaction, plans.BEFORE_A_WRITE)
    return mind.index


def _plan(engine: Engine, transaction: Transaction, statements: tuple[str, ...]) -> None:
    for statement in statements:
        if not engine.closing.is_set():
            plans.plan(transaction, statement)


def _rehearse(engine: Engine, mind: Mind, line: Line, transaction: Transaction) -> None:
    Catalogue(transaction).create(mind.head)
    store = engine.store(mind.uid, transaction)
    for number in range(ROUNDS):
        said, head = replace(line, id=str(number), episode=str(number)), mind.head
        ingest = prepare([said], head, mind.concepts, mind.timeline, engine.clock(), engine.settings)
        store.lines.add(ingest.joinings, ingest.contexts(), ingest.head, head.revision)
        mind.add(ingest.lines)
        mind.head = ingest.head
    if not engine.closing.is_set() and (lease := Lease.take(mind, store, 0.0)):
        engine.learner.learn(lease)
        engine.learner.settle(lease)
        Uses(mind.head.name, mind.uid, 0.0).write(store)
        engine.minds.take_graph(mind, lease.progress, transaction)
