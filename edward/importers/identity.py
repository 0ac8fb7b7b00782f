"""Ids that come out the same from every export of one conversation."""

import sqlite3
from hashlib import blake2b

from edward.model import Line

CHAT_WITHOUT_IDS = "whatsapp"
# The sources whose ids hold a note's path or a contact's name, either of which can change.
RENAMABLE = ("markdown", "logseq", CHAT_WITHOUT_IDS)
_HELD_IN_MEMORY = 200_000


def stable_id(format_name: str, *parts: object) -> str:
    return format_name + "-" + digest("\0".join(map(str, parts)))


def digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=10).hexdigest()


def content_key(line: Line) -> str | None:
    """What a line of a renamable source is known by when its id has changed."""
    if line.source not in RENAMABLE:
        return None
    clock_time = (line.when or "")[:19]
    return stable_id("content", line.source, clock_time, line.metadata.get("title"), line.text)


class Occurrences:
    """Tells apart records that are alike in every way, by how many came before in their file."""

    def __init__(self) -> None:
        self._first: dict[str, int] = {}
        self._rest: sqlite3.Connection | None = None

    def count(self, *parts: object) -> int:
        """How often these parts were counted before."""
        return self._count(digest("\0".join(map(str, parts))))

    def next_id(self, format_name: str, *parts: object) -> str:
        joined = "\0".join(map(str, parts))
        return stable_id(format_name, joined, self._count(digest(joined)))

    def close(self) -> None:
        if self._rest:
            self._rest.close()

    def _count(self, key: str) -> int:
        if key in self._first or len(self._first) < _HELD_IN_MEMORY:
            times = self._first.get(key, 0)
            self._first[key] = times + 1
            return times
        if not self._rest:
            # An unnamed database spills to a temporary file, so that memory stays flat. It holds hashes only.
            self._rest = sqlite3.connect("", check_same_thread=False)
            self._rest.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, times INTEGER) WITHOUT ROWID")
        row = self._rest.execute("SELECT times FROM seen WHERE id = ?", (key,)).fetchone()
        times = row[0] if row else 0
        self._rest.execute("REPLACE INTO seen VALUES (?, ?)", (key, times + 1))
        return times
