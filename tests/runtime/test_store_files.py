import shutil

import pytest

from edward.runtime.neo4j_log import why_not_opened
from edward.runtime.store_files import RECORD_FILES, StoreFiles

NODES = "neostore.nodestore.db"


@pytest.fixture
def records(tmp_path):
    (records := tmp_path / "data/databases/neo4j").mkdir(parents=True)
    (tmp_path / "data/transactions/neo4j").mkdir(parents=True)
    (tmp_path / "data/transactions/neo4j/checkpoint.0").write_bytes(b"1")
    for name in RECORD_FILES:
        (records / name).write_bytes(b"record" * 4000)
    return records


def test_one_byte_that_changed_while_the_store_was_closed_is_found(records, tmp_path):
    StoreFiles(tmp_path).save_checksums()
    assert StoreFiles(tmp_path).check_at_rest() is None
    (records / NODES).write_bytes(b"record" * 3999 + b"recorD")
    assert NODES in StoreFiles(tmp_path).check_at_rest().what


def test_a_store_that_another_neo4j_has_used_since_is_not_called_damaged(records, tmp_path):
    StoreFiles(tmp_path).save_checksums()
    (records / NODES).write_bytes(b"newer")
    (tmp_path / "data/transactions/neo4j/checkpoint.0").write_bytes(b"12")
    assert StoreFiles(tmp_path).check_at_rest() is None


@pytest.mark.parametrize("content", [bytes(24_000), b"record"])
def test_a_file_blanked_or_cut_in_use_stays_damaged_whatever_neo4j_writes_next(records, tmp_path, content):
    files = StoreFiles(tmp_path)
    assert files.check_in_use() is None
    (records / NODES).write_bytes(b"grown" * 8000)
    assert files.check_in_use() is None
    (records / NODES).write_bytes(content)
    assert not files.check_in_use().readable
    (records / NODES).write_bytes(b"grown" * 8000)
    assert NODES in StoreFiles(tmp_path).check_at_rest().what


def test_a_file_blanked_after_a_crash_is_found_but_not_one_that_never_held_anything(records, tmp_path):
    (records / "neostore.relationshipstore.db").write_bytes(bytes(8192))
    assert StoreFiles(tmp_path).check_in_use() is None
    assert StoreFiles(tmp_path).check_at_rest() is None
    (records / NODES).write_bytes(bytes(24_000))
    assert StoreFiles(tmp_path).check_at_rest().what == f"damaged: {NODES} is blank"


def test_a_deleted_store_is_gone_and_one_deleted_file_is_named(records, tmp_path):
    (records / NODES).unlink()
    assert StoreFiles(tmp_path).check_in_use().what == f"damaged: {NODES} is missing"
    shutil.rmtree(records)
    assert StoreFiles(tmp_path).check_at_rest().what == "gone"


def test_the_innermost_cause_is_read_from_the_log():
    logged = (
        "2027-01-02 11:42:51 WARN  [o.n.k.d.Database] Exception occurred while starting the database.\n"
        "org.neo4j.kernel.lifecycle.LifecycleException: Component failed.\n\tat org.neo4j.A.b(A.java:1)\n"
        "Caused by: org.neo4j.kernel.impl.store.InvalidRecordException: Property[3] not in use\n"
        "2027-01-02 11:42:52 WARN  Later\nCaused by: java.lang.IllegalStateException: unrelated\n"
    )
    assert why_not_opened(logged) == "InvalidRecordException: Property[3] not in use"
    assert why_not_opened("2027-01-02 11:42:51 INFO  Started.") is None
