from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest


@pytest.fixture
def begin_to_delete(brain, mind):
    """Deletes a line on another thread, which does not commit until the test is over."""
    deleted, is_over, writes = Event(), Event(), []

    def begin(line_id):
        def delete(change):
            change.delete([change.view.line(line_id)])
            deleted.set()
            is_over.wait()

        writes.append(pool.submit(brain.engine.write, mind, delete))
        assert deleted.wait(30)

    with ThreadPoolExecutor(1) as pool:
        yield begin
        is_over.set()
    for write in writes:
        write.result()
