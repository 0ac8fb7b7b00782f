"""One attempt to start the daemon."""

import os
import subprocess
import sys
from threading import Thread

from edward.errors import StoreLost, Unavailable
from edward.home import Home


class Launch:
    def __init__(self, home: Home, replacing: int | None) -> None:
        home.create()
        self.failure: Unavailable | None = None
        """Once it is over: why the daemon did not start, if it could say."""
        process = subprocess.Popen(
            # -P keeps a file in the working folder from standing in for a module.
            [sys.executable, "-P", "-m", "edward.server.daemon", *([str(replacing)] if replacing else [])],
            cwd=home.path,
            env=os.environ | {"EDWARD_HOME": str(home.path), "EDWARD_CACHE": str(home.cache)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self._listener = Thread(target=self._listen, args=(process,), name="edward launch", daemon=True)
        self._listener.start()

    @property
    def is_over(self) -> bool:
        """The daemon is ready, has failed, or has found another in its place."""
        return not self._listener.is_alive()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        process.wait()
        said, _ = process.communicate()
        *earlier, sentence = said.decode(errors="replace").strip().split("\n")
        if sentence:
            self.failure = (StoreLost if StoreLost.__name__ in earlier else Unavailable)(sentence)
