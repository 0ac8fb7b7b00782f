"""What all downloads share: progress, one process at a time, and one way to fail."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from edward.errors import Unavailable

Progress = Callable[[str, float | None], None]
"""Told what is under way, such as "downloading Java", and the share that is done, where known."""


def unreported(step: str, share: float | None) -> None:
    """The progress of work that nobody watches."""


@contextmanager
def downloading(name: str, folder: Path, mirror_setting: str) -> Iterator[None]:
    """Keep other homes out of a folder of the cache while `name` is fetched into it."""
    import truststore

    # jgo's HTTP library would otherwise trust only the certificates that it ships with.
    truststore.inject_into_ssl()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            yield
    except Unavailable:
        raise
    # The registries' clients share no error class, and their messages can quote a mirror's password.
    except Exception as error:
        check_certificate(name, error)
        if isinstance(error, OSError) and error.strerror:
            raise Unavailable(f"Edward could not save {name} in {folder}: {error.strerror}.") from error
        raise Unavailable(
            f"Edward could not download {name}; check the network or EDWARD_{mirror_setting}, and try again."
        ) from error
    finally:
        truststore.extract_from_ssl()


def check_certificate(name: str, error: BaseException) -> None:
    """Says so if a download failed over a certificate. Rattler's errors are text, so the words decide."""
    cause: BaseException | None = error
    while cause and "certificate" not in str(cause).lower():
        cause = cause.__cause__ or cause.__context__
    if cause:
        raise Unavailable(
            f"Edward could not download {name}, as this system does not trust the server's certificate;"
            " if a proxy inspects TLS, add its certificate to the system's store or name it in"
            " SSL_CERT_FILE, and try again."
        ) from error
