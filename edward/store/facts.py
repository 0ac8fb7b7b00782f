"""Keeps the derived Facts in the graph equal to those of a profile."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

from edward.store.graph import Runner

Rows = Mapping[str, Sequence[dict[str, Any]]]  # by topic

MOST_SOURCES = 50


def fact_row(
    topic: str, properties: dict[str, Any], since: str | None, until: str | None, sources: list[str]
) -> dict[str, Any]:
    """A Fact as `facts/derive` takes it. Its id is a hash of all the rest."""
    row = {
        "properties": {**properties, "topic": topic},
        "since": since,
        "until": until,
        "sources": list(dict.fromkeys(sources[:1] + sources[1 - MOST_SOURCES :])),
    }
    return {"id": blake2b(repr(row).encode(), digest_size=10).hexdigest(), **row}


def write_topics(runner: Runner, uid: str, rows: Rows) -> None:
    if rows:
        facts = [row for topic in rows.values() for row in topic]
        kept = {row["id"]: True for row in facts}
        runner.run("facts/derive", mind=uid, topics=list(rows), facts=facts, kept=kept)


def write_all(runner: Runner, uid: str, rows: Rows) -> None:
    """Writes the topics that differ from the graph's, and deletes those that are gone."""
    stored = {topic: dict(facts) for topic, facts in runner.run("facts/topics", mind=uid)}
    wanted = {topic: {row["id"]: len(row["sources"]) for row in facts} for topic, facts in rows.items()}
    stale = [
        topic for topic in stored.keys() | wanted.keys() if stored.get(topic, {}) != wanted.get(topic, {})
    ]
    write_topics(runner, uid, {topic: rows.get(topic, []) for topic in stale})
