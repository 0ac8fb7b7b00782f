"""A mind as Edward's own backups hold it: what was said and decided, without what can be derived."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from edward.exports.erasures import Entry, hashed_id
from edward.model import Line, Progress
from edward.store.dump import Edge, Node
from edward.store.rows import UNREAD, authored_properties, line_from, progress_properties

Properties = dict[str, Any]
WordsOf = Callable[[Sequence[Line]], set[str]]


def authored_nodes(decisions: Sequence[Node], lines: Iterable[Line]) -> Iterator[Node]:
    yield from decisions
    for number, line in enumerate(lines, len(decisions)):
        yield Node(number, ["Line"], authored_properties(line), ["at"])


@dataclass
class Authored:
    head: Properties
    lines: dict[str, Properties]  # by id
    decisions: list[Node]

    @classmethod
    def read(cls, head: Properties, elements: Iterable[Node | Edge]) -> "Authored":
        mind = cls(dict(head), {}, [])
        for node in (element for element in elements if isinstance(element, Node)):
            if "Line" in node.labels:
                mind.lines[node.properties["id"]] = node.properties
            else:
                mind.decisions.append(node)
        return mind

    def erase(self, entries: Sequence[Entry], words_of: WordsOf) -> None:
        """Deletes again what was deleted after the backup, with whatever rested on it alone."""
        if not entries:
            return
        secret, dropped = self.head["secret"], []
        ids = {hashed_id(secret, line_id): line_id for line_id in self.lines}
        for entry in entries:
            dropped += [self.lines.pop(ids.pop(hashed)) for hashed in entry.lines if hashed in ids]
            for line in entry.edited:
                self.lines[line["id"]], ids[hashed_id(secret, line["id"])] = line, line["id"]
        known = {node.properties["hash"] for node in self._labelled("Forgotten")}
        hashes = {hashed for entry in entries for hashed in entry.hashes} - known
        self.decisions += [Node(0, ["Forgotten"], {"hash": hashed}, []) for hashed in sorted(hashes)]
        self._withdraw_facts({line["id"] for line in dropped} - self.lines.keys())
        if self._labelled("Word") or self._labelled("Region"):
            self._forget_words(words_of(_parsed(dropped)), words_of(_parsed(self.lines.values())))
        seqs = [self.head["seq"], *(line["seq"] for line in self.lines.values())]
        self.head |= {"seq": max(seqs), "erased": self.head["revision"]}

    def to_load(self, now: float) -> tuple[Properties, list[Node | Edge]]:
        """A head and a dump, of a mind that is in the middle of a rebuild."""
        nodes = [
            *((["Line"], UNREAD | line | {"revision": 1}, ["at"]) for line in self.lines.values()),
            *(node[1:] for node in self.decisions),
            (["Learning"], progress_properties(Progress()), []),
        ]
        numbers = {line_id: number for number, line_id in enumerate(self.lines)}
        edges = [
            Edge("JUSTIFIED_BY", number, numbers[source], {}, [])
            for number, (labels, properties, _) in enumerate(nodes)
            if "Fact" in labels
            for source in properties["sources"]
            if source in numbers
        ]
        numbered = (Node(number, *node) for number, node in enumerate(nodes))
        return self.head | {"model": "", "rebuilding": now}, [*numbered, *edges]

    def _labelled(self, label: str) -> list[Node]:
        return [node for node in self.decisions if label in node.labels]

    def _withdraw_facts(self, gone: set[str]) -> None:
        for fact in self._labelled("Fact"):
            if not gone.isdisjoint(sources := fact.properties["sources"]):
                fact.properties["sources"] = [source for source in sources if source not in gone]
                if not fact.properties["sources"]:
                    self.decisions.remove(fact)

    def _forget_words(self, dropped: set[str], kept: set[str]) -> None:
        aliases = {word.properties["name"]: word.properties.get("alias") for word in self._labelled("Word")}
        gone = {*dropped, *filter(None, map(aliases.get, dropped))} - {*kept, *map(aliases.get, kept)}
        for word in self._labelled("Word"):
            if word.properties["name"] in gone:
                self.decisions.remove(word)
        for region in self._labelled("Region"):
            held = region.properties
            held["words"] = [word for word in held["words"] if word not in gone]
            held["name"] = held.get("given_name") or ", ".join(held["words"][:3])
            if not held["words"]:
                self.decisions.remove(region)


def _parsed(lines: Iterable[Properties]) -> list[Line]:
    return [line_from(UNREAD | line) for line in lines]
