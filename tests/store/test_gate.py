from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from edward.errors import Conflict
from edward.store.gate import Gate


def write(gate):
    with gate.passing():
        return "written"


def test_a_writer_waits_until_the_gate_opens():
    gate = Gate()
    with ThreadPoolExecutor() as pool:
        with gate.closed(patience=0, yielding=False):
            writer = pool.submit(write, gate)
            assert wait([writer], timeout=0.1).not_done
        assert writer.result() == "written"


def test_a_yielding_gate_lets_a_writer_in_and_can_then_not_be_locked():
    gate = Gate()
    with gate.closed(patience=0, yielding=True):
        gate.check()
        assert write(gate) == "written"
        with pytest.raises(Conflict):
            gate.lock()


def test_it_does_not_close_on_a_writer_and_stays_open_when_it_gives_up():
    gate = Gate()
    with gate.passing():
        with pytest.raises(Conflict), gate.closed(patience=0.01, yielding=False):
            pass
        assert write(gate) == "written"


def test_a_closed_gate_stops_the_statements_that_write_and_no_others(brain):
    graph = brain.engine.graph
    with ThreadPoolExecutor() as pool, graph.gate.closed(patience=30, yielding=False):
        assert graph.run("tokens/find", hash="none") == []
        writer = pool.submit(graph.run, "tokens/revoke", name="none")
        assert wait([writer], timeout=0.2).not_done
    assert writer.result()[0]["revoked"] == 0
