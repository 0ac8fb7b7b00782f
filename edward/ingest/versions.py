"""The version of each thing that is derived from a line.

Raise one when the same line would now give another result. Stored minds then derive it anew by themselves.
The numbers are stored in this order, so a new one goes last.
"""

from functools import cache

CURRENT = {
    "terms": 1,  # language, search terms and marks
    "dates": 2,
    "vectors": 1,
    "vad": 3,
    "facts": 3,  # what the profile reads from a line
    "graph": 4,  # the tokens that a line teaches, and how they are learned
    "multilingual": 1,  # the vectors of a line that is not in English
}
VERSIONS = tuple(CURRENT.values())
WITHOUT_MULTILINGUAL = tuple((CURRENT | {"multilingual": 0}).values())


@cache
def stale_parts(stored: tuple[int, ...]) -> frozenset[str]:
    """The names of what older code derived, or did not derive at all."""
    known = dict(zip(CURRENT, stored, strict=False))
    return frozenset(name for name, version in CURRENT.items() if known.get(name, 0) < version)
