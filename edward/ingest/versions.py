"""The version of each thing that is derived from a line.

Raise one when the same line would now give another result. Stored minds then derive it anew by themselves.
"""

CURRENT = {
    "terms": 1,  # language, search terms and marks
    "dates": 2,
    "vectors": 1,
    "vad": 1,
    "facts": 1,  # what the profile reads from a line
    "graph": 1,  # the tokens that a line teaches, and how they are learned
}
