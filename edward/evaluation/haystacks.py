"""A data set: haystacks of messages, each with questions about them."""

import lzma
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from edward.errors import BadInput

CUTS = (1, 5, 10, 20)


class Outdated(BaseModel):
    answer: str
    evidence: list[str] = []


class Question(BaseModel):
    question: str
    at: str | None = None
    evidence: list[str] = []  # the ids of the messages that answer it; none if nothing does
    kind: str = "other"
    answer: str | int | float | None = None
    accept: list[str] = []  # other right answers
    outdated: list[Outdated] = []  # what was once the answer

    def recall(self, returned: Sequence[str], k: int) -> float:
        """The share of the evidence that is among the first `k` ids returned."""
        return len(set(self.evidence).intersection(returned[:k])) / len(set(self.evidence))


class Haystack(BaseModel):
    id: str | int = ""
    genre: str = ""
    language: str = ""
    messages: list[dict[str, Any]]  # events, as for /capture
    questions: list[Question]


def read_haystacks(path: Path) -> Iterator[Haystack]:
    """A `.json` file is one haystack, any other file has one a line, and a folder is its `.json` files."""
    try:
        if path.is_dir() or path.suffix == ".json":
            for each in sorted(path.glob("*.json")) if path.is_dir() else [path]:
                yield _haystack(each.read_bytes(), str(each))
            return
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
