import threading

import pytest

from edward.models.cores import Cores

PATIENCE = 30


def test_results_keep_the_order_of_their_inputs():
    assert Cores().map(lambda number: number * 2, range(500)) == list(range(0, 1000, 2))


def test_work_goes_on_aside_while_the_caller_does_its_own():
    done = threading.Event()
    assert Cores().both(lambda: done.wait(PATIENCE), done.set) == (True, None)


def test_a_caller_does_not_wait_for_busy_helpers(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    cores, busy, free = Cores(), threading.Event(), threading.Event()

    def hog():
        busy.set()
        return free.wait(PATIENCE)

    def meanwhile():
        assert busy.wait(PATIENCE)
        results = cores.both(lambda: cores.map(str, [1, 2, 3]), threading.get_ident)
        free.set()
        return results

    assert cores.both(meanwhile, hog) == ((["1", "2", "3"], threading.get_ident()), True)


def test_a_helpers_failure_reaches_the_caller():
    begun = threading.Event()

    def fail():
        begun.set()
        raise KeyError("aside")

    with pytest.raises(KeyError, match="aside"):
        Cores().both(lambda: begun.wait(PATIENCE), fail)
