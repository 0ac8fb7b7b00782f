"""Where one clause of a text ends and the next begins."""

import re
from itertools import pairwise

# A full stop ends a sentence only after a whole word, so "1. März" and "Jan. 5" stay together.
SENTENCE_END = re.compile(r"[!?;\n。！？；]|(?:(?<=\w{4})|(?<=[^\W\d]))\.\s(?!\d)")
_SUBJECT = r"(?:[Ii]|we|you|he|she|they|it|there)\b"
_CLAUSE_END = re.compile(
    rf"{SENTENCE_END.pattern}|，|(?:[,:]| [-–—])(?= (?:{_SUBJECT}|and |so |then |which |who |\w+ing ))"
    rf"|(?<!,) (?=(?:and|so|then|when|as) {_SUBJECT})"
    r"| (?=(?:but|because|(?:al)?though|while|aber|pero|mais) )"
)


def clauses(text: str) -> list[tuple[int, int]]:
    """The start and end of each clause. Together they cover the text."""
    return list(pairwise(sorted({0, *(end.end() for end in _CLAUSE_END.finditer(text)), len(text)})))
