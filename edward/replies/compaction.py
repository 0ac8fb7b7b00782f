"""What a compaction did."""

from typing_extensions import TypedDict


class Compacted(TypedDict):
    minds: int
    bytes_before: int
    bytes_after: int
