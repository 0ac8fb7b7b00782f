"""Jars from a Maven repository, each pinned by its hash in a lock file that scripts/lock_jars.py writes."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from edward.config import Settings
from edward.errors import Unavailable
from edward.runtime.downloads import Progress, downloading, unreported

PARALLEL_DOWNLOADS = 4
ATTEMPTS = 3


@dataclass(frozen=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    sha256: str
    repository: Path

    @property
    def path(self) -> Path:
        name = "-".join(filter(None, (self.artifact, self.version, self.classifier)))
        return self.repository.joinpath(*self.group.split("."), self.artifact, self.version, f"{name}.jar")

    def is_intact(self) -> bool:
        if not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def locked_jars(lock: Path, cache: Path) -> list[Jar]:
    jars = []
    for line in lock.read_text(encoding="utf-8").splitlines():
        coordinates, sha256 = line.split()
        group, artifact, version, *classifier = coordinates.split(":")
        jars.append(Jar(group, artifact, version, "".join(classifier), sha256, cache / "maven"))
    return jars


def fetch_jars(
    name: str, lock: Path, settings: Settings, cache: Path, progress: Progress = unreported
) -> list[Path]:
    """The jars of a lock file, verified. Those missing or damaged are downloaded, under the title `name`."""
    jars = locked_jars(lock, cache)
    if not _receipt(jars).exists():
        step = f"downloading {name}"
        progress(step, 0)
        with downloading(name, cache / "maven", "MAVEN_MIRROR"):
            pool = ThreadPoolExecutor(PARALLEL_DOWNLOADS)
            try:
                for done, _ in enumerate(pool.map(lambda jar: _fetch(jar, settings.MAVEN_MIRROR), jars), 1):
                    progress(step, done / len(jars))
            finally:
                pool.shutdown(cancel_futures=True)
            _receipt(jars).touch()
    return [jar.path for jar in jars]


def _receipt(jars: list[Jar]) -> Path:
    """A file whose presence says that these very files were verified, which spares each start the hashing."""
    digest = hashlib.sha256()
    for jar in jars:
        if jar.path.exists():
            stat = jar.path.stat()
            digest.update(f"{jar.sha256} {stat.st_size} {stat.st_mtime_ns}".encode())
        digest.update(b"\n")
    return jars[0].repository / f"verified-{digest.hexdigest()[:16]}"


def _fetch(jar: Jar, mirror: str | None) -> None:
    if jar.is_intact():
        return
    from jgo.maven import MavenContext

    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=jar.repository, local_repos=[], remote_repos=remotes, timeout=30)
    artifact = (
        maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(classifier=jar.classifier)
    )
    for attempt in range(1, ATTEMPTS + 1):
        # jgo trusts any file that it finds, even one cut off halfway.
        jar.path.unlink(missing_ok=True)
        try:
            artifact.resolve()
        except OSError:
            if attempt == ATTEMPTS:
                raise
        if jar.is_intact():
            return
    jar.path.unlink(missing_ok=True)
    raise Unavailable(
        f"The download of {jar.path.name} does not match its pinned hash, so Edward threw it away."
    )
