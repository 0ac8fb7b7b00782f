"""A mind's Facts: the authored ones, and a copy of the derived ones for whoever reads the graph."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from hashlib import blake2b
from typing import Any, Protocol

from edward.model import Line, Ruling
from edward.store.repository import Repository

MOST_SOURCES = 50


class DerivedFact(Protocol):
    @property
    def slot(self) -> str: ...

    value: str
    label: str
    owner: str
    certain: bool
    since: datetime | None
    until: datetime | None
    lines: list[Line]


ByTopic = Mapping[str, Sequence[DerivedFact]]


class FactRepository(Repository):
    def rulings(self) -> list[Ruling]:
        return [
            Ruling(**row | {"at": datetime.fromisoformat(row["at"]), "sources": tuple(row["sources"])})
            for [row] in self._run("facts/authored")
        ]

    def write_rulings(self, rulings: Iterable[Ruling], revision: int) -> None:
        rows = [asdict(one) | {"at": one.at.isoformat(), "sources": list(one.sources)} for one in rulings]
        self._run("facts/write", facts=rows, revision=revision)

    def delete_rulings(self, ids: Sequence[str]) -> None:
        self._run("facts/delete", ids=list(ids))

    def write_claims(self, lines: Iterable[Line], revision: int) -> None:
        rows = [{"id": line.id, "claims": line.reading.claims} for line in lines]
        self._run("facts/claims", lines=rows, revision=revision)

    def write_topics(self, facts: ByTopic) -> None:
        """Replaces the derived Facts of some topics."""
        if facts:
            rows = [_row(topic, fact) for topic, held in facts.items() for fact in held]
            self._run("facts/derive", topics=list(facts), facts=rows, kept={row["id"]: True for row in rows})

    def write_all(self, facts: ByTopic) -> None:
        """Writes the topics that differ from the graph's, and deletes those that are gone."""
        stored = {topic: dict(held) for topic, held in self._run("facts/topics")}
        stale = {}
        for topic in stored.keys() | facts.keys():
            rows = (_row(topic, fact) for fact in facts.get(topic, ()))
            if stored.get(topic, {}) != {row["id"]: len(row["sources"]) for row in rows}:
                stale[topic] = facts.get(topic, ())
        self.write_topics(stale)


def _row(topic: str, fact: DerivedFact) -> dict[str, Any]:
    """Its id is a hash of all the rest, so a Fact that has not changed is left alone."""
    sources = [line.id for line in fact.lines]
    named = {name: text for name, text in (("label", fact.label), ("owner", fact.owner)) if text}
    row = {
        "properties": {"slot": fact.slot, "value": fact.value, "certain": fact.certain, "topic": topic}
        | named,
        "since": fact.since and fact.since.isoformat(),
        "until": fact.until and fact.until.isoformat(),
        "sources": list(dict.fromkeys(sources[:1] + sources[1 - MOST_SOURCES :])),
    }
    return {"id": blake2b(repr(row).encode(), digest_size=10).hexdigest(), **row}
