"""The notes that a prompt or a query asks for outright, and those that bear on it."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from edward.models.embedder import Vectors
from edward.notes.exchanges import Note, files_of
from edward.notes.holding import Notes
from edward.notes.subjects import activities, subject

# The least cosine for a note that shares no, one, or more words of the prompt's subject.
_WRITTEN_COSINES = (0.5, 0.3, 0.25)
_DERIVED_COSINES = (0.48, 0.38, 0.3)
_ACTIVITY_COSINE = 0.1
_MOST_FOR_A_FILE = 3

_LEFT_OFF = re.compile(
    r"\b(?:where (?:did|do|had|have) (?:we|i|you) (?:leave|left|stop|get to|got to|end)|where (?:were|are"
    r"|was) (?:we|i)\W*$"
    r"|(?:we|i|you) left off|what (?:were|was) (?:we|i|you) (?:doing|working on)|(?:from"
    r"|did we do) (?:last time|yesterday)"
    r"|what(?:'?s| is| was)? (?:still )?(?:left|remaining|remains|outstanding|unfinished|open|next"
    r"|to do)(?: to do)?\W*$"
    r"|(?:last|previous) session|catch me up)"
)
_KINDS = {
    "decision": r"decisions|(?:have|did) (?:we|i) (?:decided?|agreed?|settled?)"
    r"|(?:was|been|we|we've) (?:decided|agreed)",
    "preference": r"(?:house |standing |ground )?rules|conventions|preferences",
    "gotcha": r"gotchas|pitfalls|known (?:issues|problems)"
    r"|(?:problems|bugs) (?:have|did) we (?:solved?|fix(?:ed)?|hit)",
}
_KIND = re.compile("|".join(rf"\b(?P<{kind}>{cues})\b" for kind, cues in _KINDS.items()))
_FILLER = re.compile(
    r"\b(?:made|far|follow|remind|tell|know|key|past|earlier|previous|recent|important|codebase"
    r"|architectur\w+)\b"
)
_ASKS_WHY = re.compile(r"\b(?:why|when|who|what|how come|history|reason|remind)\b")


def asks_where_we_stopped(prompt: str) -> bool:
    return bool(_LEFT_OFF.search(prompt.lower().replace("’", "'")))


def kinds_asked_for(prompt: str) -> set[str]:
    """The kinds of note that a prompt wants listed. "Which lint rules are slow?" wants none."""
    prompt = prompt.lower()
    rest = _FILLER.sub("", _KIND.sub("", prompt))
    is_errand = re.match(r"\W*(?:add|fix|update|write|remove|run|change|delete|create|edit)\b", prompt)
    if subject(rest) or is_errand or re.search(r"\blint", rest):
        return set()
    return {found.lastgroup or "" for found in _KIND.finditer(prompt)}


def about_files(notes: Notes, prompt: str) -> list[Note]:
    """The exchanges that changed a file that the prompt names: notes, and any other if it asks why."""
    named = {
        word.strip(".").lower()
        for word in re.findall(r"[\w./-]+", prompt)
        if re.search(r"\w[./]\w|^[._]\w|file$", word)
    }
    if not named:
        return []
    asks, noted, others = _ASKS_WHY.search(prompt.lower()), [], []
    for exchange in notes.exchanges():
        files = (file.lower() for turn in exchange.replies for file in files_of(turn.line))
        if any(
            file == name or file.endswith(f"/{name}") or PurePath(file).name == name
            for file in files
            for name in named
        ):
            if exchange.notes:
                noted += notes.quoting(exchange.prompt.row)
            elif asks:
                others.append(exchange.whole)
    return (noted + others)[:_MOST_FOR_A_FILE]


def bearing_on(notes: Notes, prompt: str, vector: Vectors) -> Iterator[Note]:
    """The nearest first."""
    about, doing = subject(prompt), activities(prompt)
    for cosine, note in sorted(zip(notes.cosines(vector), notes.all, strict=True), key=lambda pair: -pair[0]):
        if cosine < _ACTIVITY_COSINE:
            return
        least = _DERIVED_COSINES if note.is_derived else _WRITTEN_COSINES
        shared = len(about & note.stance.subject)
        governs = note.kind == "preference" and not doing.isdisjoint(note.activities)
        if governs or (cosine >= least[min(shared, 2)] and (about or not note.is_derived)):
            yield note
