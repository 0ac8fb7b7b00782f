"""A data set: JSON Lines, each a haystack of messages with questions about them."""

import lzma
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from edward.errors import BadInput

CUTS = (1, 5, 10, 20)


class Question(BaseModel):
    question: str
    at: str | None = None
    evidence: list[str] = []  # the ids of the messages that answer it; none if nothing does
    kind: str = "other"

    def recall(self, returned: Sequence[str], k: int) -> float:
        """The share of the evidence that is among the first `k` ids returned."""
        return len(set(self.evidence).intersection(returned[:k])) / len(set(self.evidence))


class Haystack(BaseModel):
    messages: list[dict[str, Any]]  # events, as for /capture
    questions: list[Question]


def read_haystacks(path: Path) -> Iterator[Haystack]:
    try:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
            for number, row in enumerate(file, 1):
                if row.strip():
                    yield _haystack(row, f"Line {number} of {path}")
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise BadInput(f"{path} cannot be read: {error}.") from None


def _haystack(row: bytes, place: str) -> Haystack:
    try:
        return Haystack.model_validate_json(row.decode("utf-8-sig", "replace"))
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        raise BadInput(f"{place} is not a haystack: {field} {first['msg']}.") from None
