"""Edward's errors. A message is one sentence: what went wrong and, where it helps, what to do next."""


class EdwardError(Exception):
    status = 500


class BadInput(EdwardError):
    status = 400


class Unauthorized(EdwardError):
    status = 401


class Forbidden(EdwardError):
    status = 403


class NotFound(EdwardError):
    status = 404


class Conflict(EdwardError):
    status = 409


class TooLarge(BadInput):
    status = 413


class Unavailable(EdwardError):
    """A server or a download is out of reach. The same call may work later, and is safe to repeat."""

    status = 503


class StoreLost(Unavailable):
    """The store is gone or damaged. Nothing works until `edward restore` is run."""


def from_status(status: int, message: str) -> EdwardError:
    """The error that a daemon meant by an HTTP status."""
    kinds = (BadInput, Unauthorized, Forbidden, NotFound, Conflict, TooLarge, Unavailable)
    return next((kind for kind in kinds if kind.status == status), EdwardError)(message)
