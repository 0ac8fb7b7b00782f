import ast
import re
from pathlib import Path

import pytest

import edward
from edward.errors import Unavailable
from edward.store.schema import migrate
from edward.store.statements import load_statements
from edward.version import FORMAT

PACKAGE = Path(edward.__file__).parent
STATEMENTS = load_statements()
QUERIES = sorted(name for name in STATEMENTS if not name.startswith(("migrations/", "schema/")))
# These look across minds on purpose.
STORE_WIDE = re.compile(
    r"minds/(find|create|list|behind|discarded)|concepts/browse|sleep/due|minds/outdated|tokens/|store/"
)


def operators(plan):
    yield plan["operatorType"].partition("@")[0]
    for child in plan.get("children", ()):
        yield from operators(child)


def statements_named(folder):
    """Every string in the code of `folder` that is the whole name of a statement."""
    trees = (ast.parse(file.read_text()) for file in folder.rglob("*.py") if file.name != "plans.py")
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [node.value for node in nodes if node.value in STATEMENTS]


def test_every_statement_says_what_it_does_and_is_used():
    assert [name for name, text in STATEMENTS.items() if not text.startswith("// ")] == []
    assert set(QUERIES) - set(statements_named(PACKAGE)) == set()


def test_only_the_store_names_a_statement():
    assert sorted(statements_named(PACKAGE)) == sorted(statements_named(PACKAGE / "store"))


def test_every_statement_is_scoped_to_a_mind():
    assert [name for name in QUERIES if "$mind" not in STATEMENTS[name] and not STORE_WIDE.match(name)] == []


@pytest.mark.parametrize("name", QUERIES)
def test_a_statement_plans_and_starts_from_an_index(brain, name):
    with brain.engine.graph.transaction() as transaction:
        scans = {step for step in operators(transaction.plan(name)) if step.endswith("Scan")}
    assert scans <= ({"NodeIndexScan", "NodeByLabelScan"} if STORE_WIDE.match(name) else set())


def test_the_migrations_add_up_to_the_schema_and_are_safe_to_repeat(brain, driver):
    declared = {
        re.search(r"edward_\w+", text)[0]
        for name, text in STATEMENTS.items()
        if name.startswith("migrations/")
    }
    driver.execute_query("MATCH (ledger:Ledger) SET ledger.applied = ledger.applied[..2]")
    migrate(brain.engine.graph)
    online = driver.execute_query("SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name").records
    assert declared <= {row["name"] for row in online}
    [[applied]] = driver.execute_query("MATCH (ledger:Ledger) RETURN ledger.applied").records
    assert len(applied) == len(declared)


def test_a_store_from_a_newer_release_is_refused(brain, monkeypatch):
    monkeypatch.setattr("edward.store.schema.FORMAT", FORMAT - 1)
    with pytest.raises(Unavailable, match="upgrade Edward"):
        migrate(brain.engine.graph)
