"""Brings a store up to this release's format."""

from edward.errors import Unavailable
from edward.store.graph import Graph
from edward.version import FORMAT, VERSION


def migrate(graph: Graph) -> None:
    """Applies the missing migrations in order. Each is safe to repeat, so this can be cut off anywhere."""
    known = sorted(name for name in graph.statements if name.startswith("migrations/"))
    graph.run("schema/ledger_key")
    # A schema change needs a transaction of its own, so this one only holds the ledger's lock.
    with graph.transaction() as ledger:
        [(stored_format, applied)] = ledger.run("schema/ledger", format=FORMAT)
        if stored_format > FORMAT:
            raise Unavailable(
                f"This store is in format {stored_format}, and Edward {VERSION} reads up to format {FORMAT};"
                " upgrade Edward."
            )
        missing = [name for name in known if name not in applied]
        if not missing:
            return
        for name in missing:
            graph.run(name)
        graph.run("schema/await")
        ledger.run("schema/record", applied=applied + missing, format=FORMAT)
