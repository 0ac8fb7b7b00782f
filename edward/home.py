"""Where Edward keeps its data, and the downloads that homes share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import IO, Self

from edward.errors import BadInput, Unavailable


@dataclass(frozen=True)
class Home:
    path: Path
    cache: Path

    @classmethod
    def from_env(cls, path: str | os.PathLike[str] | None = None) -> Self:
        """The home at `path`, else at EDWARD_HOME, else in the platform's folder for user data."""
        data, cache = path or os.environ.get("EDWARD_HOME"), os.environ.get("EDWARD_CACHE")
        if not (data and cache):
            import platformdirs

            data = data or platformdirs.user_data_dir("edward")
            cache = cache or platformdirs.user_cache_dir("edward")
        return cls(Path(data).expanduser().resolve(), Path(cache).expanduser().resolve())

    @property
    def log(self) -> Path:
        return self.path / "logs" / "daemon.log"

    @property
    def env_file(self) -> Path:
        return self.path / ".env"

    @property
    def mind(self) -> str:
        """The mind of a client that names none."""
        return self.setting("MIND") or "default"

    def create(self) -> None:
        """Make the folder, for its owner's eyes only."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A folder that holds other things is the user's to set, and Edward's files in it are private.
            if all(entry == self.env_file for entry in self.path.iterdir()):
                self.path.chmod(0o700)
        except OSError as error:
            raise Unavailable(
                f"Edward cannot use {self.path} as its home ({error.strerror}); set EDWARD_HOME elsewhere."
            ) from None

    def setting(self, name: str) -> str | None:
        """EDWARD_<name> from the environment or the home's `.env`, for clients, which load no `Settings`."""
        return os.environ.get(f"EDWARD_{name}") or self.saved_settings().get(f"EDWARD_{name}") or None

    def saved_settings(self) -> dict[str, str | None]:
        """What the home's `.env` holds."""
        try:
            text = self.env_file.read_text(encoding="utf-8-sig")
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise Unavailable(f"Edward cannot read {self.env_file}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise BadInput(f"{self.env_file} is not UTF-8 text; save it as UTF-8.") from None
        from dotenv import dotenv_values

        return {name.upper(): value for name, value in dotenv_values(stream=StringIO(text)).items()}


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Replace a file with one that only its owner can read. A crash leaves the old one or the new, whole."""
    import tempfile

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:100]}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_private(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def kept_secret(path: Path) -> str:
    """The secret in a file, generated on first use."""
    import secrets

    if not path.exists():
        write_private(path, secrets.token_hex(24))
    return path.read_text(encoding="utf-8").strip()
