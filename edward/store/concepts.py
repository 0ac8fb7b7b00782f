"""A mind's Concepts and regions, and what the user decided about words."""

from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from sys import intern
from typing import Any

from edward.language.lexicon import topic_weight
from edward.memory.concepts import Concept, Links, Successor, Synapse
from edward.memory.lesson import Footprint
from edward.model import Region, Vad
from edward.replies.lines import ChainChange, SynapseChange
from edward.store.learning import footprint_row
from edward.store.repository import Repository


class ConceptRepository(Repository):
    def since(self, version: int) -> list[tuple[Concept, Links]]:
        """The Concepts that were settled after a version of the graph."""
        rows = (row for _, rows in self._run("concepts/since", version=version) for row in rows)
        return [_concept(row) for row in rows if _is_whole(row)]

    def names(self) -> list[str]:
        return list(self._run("concepts/names")[0]["names"])

    def last_used(self, names: Collection[str]) -> dict[str, float]:
        """When each was last heard or recalled, on the lived clock."""
        return dict(_undeleted(self._run("concepts/lived", names=list(names))))

    def strongest(self, names: list[str], limit: int, lived: float) -> dict[str, list[Synapse]]:
        asked = {"names": names, "limit": limit, "lived": lived, **self._fading()}
        found = {row["name"]: row["links"] for row in self._run("concepts/links", **asked)}
        return {name: [Synapse(*row) for row in _undeleted(found.get(name, ()))] for name in names}

    def successors(self, name: str, limit: int) -> list[Successor]:
        return [Successor(*row) for row in _undeleted(self._run("concepts/next", name=name, limit=limit))]

    def edges(self, footprint: Footprint, seq: int) -> tuple[list[SynapseChange], list[ChainChange]]:
        """The edges that the line `seq` taught."""
        [[synapses, chains]] = self._run("concepts/edges", scope=footprint_row(footprint), seq=seq)
        return synapses, chains

    def idleness(self, lived: float, only: Collection[str] | None) -> list[tuple[str | None, float, int]]:
        """Groups that share a state: the state that they were given, their idle days, and how many."""
        rows = self._run("states/concepts", **self._stages(lived, only))
        return [tuple(row) for row in rows if row["idle"] is not None]

    def delete(self, names: Collection[str]) -> None:
        self._run("concepts/delete", names=list(names))

    def alias(self, words: list[str], name: str, to: str) -> None:
        self._run("concepts/alias", words=words, name=name, to=to)

    def split(self, word: str) -> None:
        self._run("concepts/split", name=word)

    def label(self, labels: Sequence[tuple[str, str | None, str | None]]) -> None:
        """Each is a Concept's name, its kind, and the name as it is written."""
        self._run("concepts/label", labels=labels)

    def rename(self, name: str, to: str, version: int) -> None:
        for [linked] in self._run(
            "concepts/rename", name=name, to=to, topic=topic_weight(to), version=version
        ):
            # A synapse starts at the smaller name by code point, which is not Cypher's order.
            others = {other: True for other in linked if (other < name) != (other < to)}
            self._run("concepts/turn", name=to, others=others)

    def decide(self, name: str, decided: Mapping[str, float | str | None]) -> None:
        """Records the `importance`, `state` or `kind` that the user gave."""
        self._run("concepts/decide", name=name, decided=decided)

    def forget_decisions(self, words: Collection[str]) -> None:
        self._run("concepts/unword", names=list(words))

    def regions(self) -> list[Region]:
        return [Region(*row) for row in self._run("regions/list")]

    def save_regions(self, regions: Iterable[Region]) -> None:
        self._run("regions/save", regions=[asdict(one) | {"name": one.name} for one in regions if one.words])


def _undeleted(rows: Iterable[Any]) -> list[Any]:
    """A read takes no locks, so what is deleted meanwhile can come back with nulls."""
    return [row for row in rows if None not in row]


def _is_whole(row: Sequence[Any]) -> bool:
    """A read takes no locks, so a Concept that is deleted or settled meanwhile can come back in part.

    That write raises the graph's version, so the next read makes up for it.
    """
    if None in row[:6] or None in row[8:]:
        return False
    neighbours, strengths, counts, cores, successors, odds = map(len, row[9:])
    return neighbours == strengths == counts == cores and successors == odds


def _concept(row: Sequence[Any]) -> tuple[Concept, Links]:
    name, count, *vad, importance, state, kind = row[:8]
    settled, neighbours, strengths, counts, cores, successors, odds = row[8:]
    return Concept(intern(name), count, Vad(*vad), importance, state, kind), Links(
        settled,
        tuple(map(intern, neighbours)),
        array("d", strengths),
        array("i", counts),
        bytes(cores),
        tuple(map(intern, successors)),
        array("d", odds),
    )
