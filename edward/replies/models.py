"""Replies about the models that Edward downloads."""

from typing import Literal

from typing_extensions import TypedDict


class ModelReply(TypedDict):
    name: str
    purpose: str
    repository: str
    revision: str
    licence: str
    download_mb: int
    state: Literal["missing", "downloading", "ready", "loaded"]
    """`ready` is on the disk, and `loaded` in memory too."""
    progress: float | None
    """The share that has been downloaded, while that goes on."""
    problem: str | None
    """Why the last download failed."""


class ModelList(TypedDict):
    models: list[ModelReply]
