"""Ids that come out the same from every export of one conversation."""

import sqlite3
from hashlib import blake2b


def stable_id(format_name: str, *parts: object) -> str:
    digest = blake2b("\0".join(map(str, parts)).encode(errors="surrogatepass"), digest_size=10)
    return f"{format_name}-{digest.hexdigest()}"


class Occurrences:
    """Tells apart records that are alike in every way, by how many came before in their file."""

    def __init__(self) -> None:
        # An unnamed database spills to a temporary file, so that memory stays flat. It holds hashes only.
        self._seen = sqlite3.connect("", check_same_thread=False)
        self._seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY, times INTEGER) WITHOUT ROWID")

    def count(self, *parts: object) -> int:
        """How often these parts were counted before."""
        key = (stable_id("", *parts),)
        row = self._seen.execute("SELECT times FROM seen WHERE id = ?", key).fetchone()
        times: int = row[0] if row else 0
        self._seen.execute("REPLACE INTO seen VALUES (?, ?)", (*key, times + 1))
        return times

    def next_id(self, format_name: str, *parts: object) -> str:
        return stable_id(format_name, *parts, self.count(*parts))

    def close(self) -> None:
        self._seen.close()
