"""Runs named statements on Neo4j, and turns the driver's errors into Edward's."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DatabaseError, DriverError, Neo4jError

from edward.errors import BadInput, EdwardError, Unavailable
from edward.runtime.addresses import Addresses
from edward.store.gate import Gate, Write
from edward.store.statements import load_statements

T = TypeVar("T")

# Seconds to keep trying. Edward's own Neo4j is restarted when it dies, so it is worth waiting for.
OWN_PATIENCE = 45.0
EXTERNAL_PATIENCE = 5.0
ROLLED_BACK = (
    "Neo.TransientError.Transaction.DeadlockDetected",
    "Neo.TransientError.General.MemoryPoolOutOfMemoryError",
    "Neo.ClientError.Statement.EntityNotFound",
)
WRITING_CLAUSE = r"\b(CREATE|MERGE|SET|REMOVE|DELETE|DROP|INSERT)\b"


class Interrupted(Unavailable):
    """A deadlock, a new leader or a lost connection. The work may or may not have been committed."""


class RolledBack(Interrupted):
    """Neo4j itself gave the work up, so none of it was committed."""


class Runner(Protocol):
    """The Graph, where each statement commits by itself, or one of its transactions."""

    def run(self, statement: str, /, **parameters: Any) -> list[neo4j.Record]: ...

    def stream(self, statement: str, /, **parameters: Any) -> Iterator[neo4j.Record]: ...


class Transaction:
    def __init__(self, transaction: neo4j.Transaction, statements: dict[str, str], writing: set[str]) -> None:
        self._transaction = transaction
        self._statements, self._writing = statements, writing
        self.writes: list[Write] = []

    def run(self, statement: str, /, **parameters: Any) -> list[neo4j.Record]:
        return list(self.stream(statement, **parameters))

    def stream(self, statement: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        if statement in self._writing:
            self.writes.append((statement, parameters))
        with _own_errors():
            yield from self._transaction.run(self._statements[statement], parameters)

    def plan(self, statement: str, /, **parameters: Any) -> dict[str, Any]:
        """Plans a statement without running it. Of `parameters`, it takes those that it names."""
        text = self._statements[statement]
        named = {name: parameters[name] for name in parameters.keys() & re.findall(r"\$(\w+)", text)}
        with _own_errors():
            return self._transaction.run(f"EXPLAIN {text}", named).consume().plan or {}


class Graph:
    """Every statement goes to the leader, so in a cluster a read sees each daemon's last write.

    Neo4j plans a statement anew for each order of magnitude of each list parameter, which can take a
    second. So the statements that run often take their lists inside one map.
    """

    def __init__(self, addresses: Addresses) -> None:
        # A later Neo4j may default to a later Cypher.
        self.statements = {name: f"CYPHER 5 {text}" for name, text in load_statements().items()}
        self.gate = Gate()
        self.lost: Unavailable | None = None
        """Set once Neo4j will not come back, so that nothing waits for it."""
        self._writing = {name for name, text in self.statements.items() if re.search(WRITING_CLAUSE, text)}
        self._patience = OWN_PATIENCE if addresses.own_store else EXTERNAL_PATIENCE
        self._unreachable = (
            "Neo4j cannot be reached; run `edward doctor`."
            if addresses.own_store
            else "Neo4j cannot be reached at EDWARD_NEO4J_URI; check that it is running."
        )
        self._database = addresses.neo4j_database
        # Edward's own Neo4j is one server and needs none; after a compaction it would refuse the old ones.
        self._bookmarks = None if addresses.own_store else neo4j.GraphDatabase.bookmark_manager()
        try:
            self._driver = neo4j.GraphDatabase.driver(
                addresses.neo4j_uri,
                auth=(addresses.neo4j_user, addresses.neo4j_password),
                connection_timeout=EXTERNAL_PATIENCE,
                liveness_check_timeout=60,
                telemetry_disabled=True,
                notifications_min_severity=neo4j.NotificationMinimumSeverity.OFF,
            )
        except (ConfigurationError, ValueError):
            raise BadInput("EDWARD_NEO4J_URI is not an address such as neo4j://localhost:7687.") from None

    def run(self, statement: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Runs one statement in one round trip. It may run twice, so it must be safe to repeat."""
        return self.retry(lambda: list(self.stream(statement, **parameters)))

    def stream(self, statement: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        gate = self._committing([(statement, parameters)]) if statement in self._writing else nullcontext()
        with gate, _own_errors(self._unreachable), self._session() as session:
            yield from session.run(self.statements[statement], parameters)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Use it within `retry`, so that a deadlock or a restart is ridden out."""
        writes: list[Write] = []
        with (
            self._committing(writes),
            _own_errors(self._unreachable),
            self._session() as session,
            session.begin_transaction() as transaction,
        ):
            yield (opened := Transaction(transaction, self.statements, self._writing))
            writes += opened.writes

    def retry(self, work: Callable[[], T]) -> T:
        """Repeats work that is safe to repeat until it is not interrupted, or patience runs out."""
        deadline, pause = time.monotonic() + self._patience, 0.002
        while True:
            try:
                return work()
            except Interrupted as error:
                if self.lost:
                    raise self.lost from None
                if time.monotonic() > deadline:
                    raise Unavailable(str(error)) from None
                time.sleep(pause := min(pause * 2, 0.25))

    def ping(self) -> None:
        """Raises Unavailable, without waiting, unless Neo4j answers."""
        list(self.stream("store/ping"))

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _committing(self, writes: list[Write]) -> Iterator[None]:
        """Passes the gate, and tells a compaction that is under way what was committed."""
        with self.gate.passing():
            try:
                yield
            except Interrupted as error:
                if self.gate.log is not None and writes and not isinstance(error, RolledBack):
                    self.gate.log.is_complete = False
                raise
            if (log := self.gate.log) is not None:
                log.add(writes)

    def _session(self) -> neo4j.Session:
        return self._driver.session(
            database=self._database, bookmark_manager=self._bookmarks, fetch_size=5000
        )


@contextmanager
def _own_errors(unreachable: str = "The connection to Neo4j was lost; try again.") -> Iterator[None]:
    # The driver's messages quote users' text, so only their codes are passed on.
    try:
        yield
    except AuthError:
        raise Unavailable(
            "Neo4j refused the password; check EDWARD_NEO4J_USER and EDWARD_NEO4J_PASSWORD."
        ) from None
    except Neo4jError as error:
        message = f"Neo4j could not do that ({error.code}); {_remedy(error)}."
        if error.code in ROLLED_BACK:
            raise RolledBack(message) from None
        if error.is_retryable():
            raise Interrupted(message) from None
        raise (Unavailable if isinstance(error, DatabaseError) else EdwardError)(message) from None
    except DriverError:
        raise Interrupted(unreachable) from None


def _remedy(error: Neo4jError) -> str:
    if "OutOfMemory" in str(error.code):
        return "give it more memory, with EDWARD_NEO4J_HEAP_MB if Edward runs it"
    if isinstance(error, DatabaseError):
        return (
            "its debug.log says why. If this goes on after `edward restart`, the store is damaged, and"
            " `edward restore --force` goes back to the newest backup"
        )
    return "try again, and if this goes on, run `edward restart`"
