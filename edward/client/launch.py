"""One attempt to start the daemon."""

import os
import subprocess
import sys
from threading import Thread

from edward.home import Home


class Launch:
    def __init__(self, home: Home, replacing: int | None) -> None:
        home.create()
        self.failure = ""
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
        self.failure = said.decode(errors="replace").strip().rpartition("\n")[2]
