"""Has Neo4j plan the statements that run often, since planning one can take a second."""

from edward.store.graph import Transaction

# Neo4j keeps one plan for a transaction that has written nothing yet, and another for one that has.
BEFORE_A_WRITE = (
    *("lines/keep", "minds/find", "minds/create", "lines/since", "concepts/since", "learning/lock"),
    *("minds/lock", "imports/find", "imports/update", "concepts/lived"),
)
AFTER_A_WRITE = ("learning/save", "minds/save", "imports/list", "imports/begin", "learning/promote")
# A plan depends on each parameter's type, and on its length to the next power of ten.
_EXAMPLES = {
    **dict.fromkeys(("name", "id"), "short"),
    **dict.fromkeys(("mind", "key", "at"), "more than ten long"),
    **dict.fromkeys(("revision", "version", "format", "seq"), 0),
    **{name: {} for name in ("head", "progress", "batch", "fields", "core")},
    **{name: [] for name in ("names", "me")},
}


def plan(transaction: Transaction, statement: str) -> None:
    transaction.plan(statement, **_EXAMPLES)
