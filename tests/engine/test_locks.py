import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from edward.engine.change import Change
from edward.engine.engine import BATCH_CHARS, batches
from edward.engine.jobs import tried_again_later
from edward.engine.locks import LockOrderError, MindLocks, holds_a_lock
from edward.model import Line
from edward.requests.lines import Forget

PATIENCE = 60


@pytest.mark.parametrize(
    ("first", "second"),
    [("learning", "writing"), ("reading", "writing"), ("altering", "learning"), ("reading", "altering")],
)
def test_locks_taken_out_of_order_raise(first, second):
    locks = MindLocks()
    with getattr(locks, first)(), pytest.raises(LockOrderError), getattr(locks, second)():
        pass
    assert not holds_a_lock()


def test_readers_share_and_a_writer_is_alone():
    locks, together, inside = MindLocks(), threading.Barrier(3, timeout=PATIENCE), []

    def read(_):
        with locks.reading():
            together.wait()

    def alter(number):
        with locks.altering():
            inside.append(number)
            threading.Event().wait(0.001)
            return [inside.pop(), *inside]

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(read, range(3)))
        assert list(pool.map(alter, range(30))) == [[number] for number in range(30)]


def test_recall_and_other_minds_learning_go_on_during_a_forget(brain, mind, tell, call, graph, monkeypatch):
    gone, kept = tell("apple zanzibar", "apple bread")
    graph()
    halfway, carry_on, save = threading.Event(), threading.Event(), Change.save

    def paused(change):
        halfway.set()
        assert carry_on.wait(PATIENCE)
        return save(change)

    monkeypatch.setattr(Change, "save", paused)
    with ThreadPoolExecutor(1) as pool:
        forgetting = pool.submit(brain.handle, Forget(mind=mind, ids=[gone]))
        assert halfway.wait(PATIENCE)
        try:
            assert [node["id"] for node in call("POST /recall", query="apple")["nodes"]] == [kept]
            tell("cider dates", mind=f"{mind}-other")
            assert graph(f"{mind}-other")["synapses"] == {"cider dates": 1}
        finally:
            carry_on.set()
        assert forgetting.result()["forgotten"] == 1


def test_the_learner_passes_over_a_mind_that_is_busy(brain, mind, tell, graph):
    tell("apple bread")
    with brain.engine.minds.get(mind).locks.writing(), brain.engine.minds.get(mind).locks.learning():
        brain.engine.learner._queue([mind])
        with ThreadPoolExecutor(1) as pool:
            pool.submit(tell, "cider dates", mind=f"{mind}-other").result()
        assert graph(f"{mind}-other")["synapses"] == {"cider dates": 1}
    assert graph()["synapses"] == {"apple bread": 1}


def test_a_forget_that_fails_hides_nothing(mind, tell, call, monkeypatch):
    ids = tell("apple bread")
    with monkeypatch.context() as patched:
        patched.setattr(Change, "save", lambda change: 1 / 0)
        call("POST /forget", ids=ids, expect=500)
    assert [line["id"] for line in call("GET /lines")["lines"]] == ids


def test_a_batch_is_bounded_by_its_size_as_well_as_its_count():
    lines = [Line(str(n), "x" * (BATCH_CHARS // 2), None) for n in range(5)]
    assert [len(batch) for batch in batches(lines)] == [2, 2, 1]
    assert [len(batch) for batch in batches([Line("", "x", None)] * 5, most=3)] == [3, 2]


def test_a_fault_in_the_background_reaches_the_test(no_background_fault):
    with tried_again_later("Dividing"):
        _ = 1 / 0
    assert no_background_fault.pop().exc_info[0] is ZeroDivisionError
