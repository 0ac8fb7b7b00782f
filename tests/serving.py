import threading
from contextlib import contextmanager


@contextmanager
def running(server):
    """Serves a stand-in server from a thread, for as long as the block lasts."""
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server
        server.shutdown()
