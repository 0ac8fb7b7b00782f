"""Java and Redis, each in a folder of the cache."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from edward.config import Settings
from edward.runtime.downloads import Progress, downloading, unreported


@dataclass(frozen=True)
class Program:
    name: str
    package: str
    version: str
    libraries: tuple[str, ...]
    """The few of its dependencies that it loads on Linux, with no display."""
    executable: str

    def folder(self, cache: Path) -> Path:
        return cache / f"{self.package}-{self.version}"

    def is_installed(self, cache: Path) -> bool:
        return (self.folder(cache) / "complete").exists() and (self.folder(cache) / self.executable).exists()

    def fetch(self, settings: Settings, cache: Path, progress: Progress = unreported) -> Path:
        """The executable, downloaded on first use."""
        folder = self.folder(cache)
        if not self.is_installed(cache):
            from edward.runtime.conda import install

            step = f"downloading {self.name}"
            progress(step, 0)
            with downloading(self.name, folder, "CONDA_MIRROR"):
                # Another home may have done it while this one waited for the lock.
                if not self.is_installed(cache):
                    install(self, folder, settings.CONDA_MIRROR, lambda share: progress(step, share))
                    (folder / "complete").touch()
            progress(step, 1)
        return folder / self.executable


def failure_to_run(executable: Path) -> str | None:
    """The first line of its complaint, if it cannot even print its version."""
    try:
        finished = subprocess.run([executable, "--version"], capture_output=True, text=True, errors="replace")
    except OSError as error:
        return error.strerror
    if finished.returncode:
        return finished.stderr.strip().partition("\n")[0] or f"exit status {finished.returncode}"
    return None


JAVA = Program("Java", "openjdk", "21.0.10", ("libgcc", "libstdcxx", "libzlib"), "lib/jvm/bin/java")
REDIS = Program(
    "Redis", "redis-server", "8.8.0", ("libgcc", "libstdcxx", "libjemalloc", "openssl"), "bin/redis-server"
)
