"""A mind as a data set: raw records, training tasks in a fixed split, and a manifest."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby, pairwise
from statistics import mean, median
from typing import Any
from zipfile import ZipFile

import orjson

from edward.language.words import sentences
from edward.model import ASSISTANT, USER, Head, Line
from edward.store.dump import Edge, Node
from edward.version import VERSION

Record = dict[str, Any]

SPLITS = {"train": 80, "validation": 10, "test": 10}
_QUESTION_MARKS = ("?", "？", "؟")
_MOMENT = ("id", "start", "end", "salience", "state", "memory", "valence", "arousal", "dominance")
_CONCEPT = ("name", "count", "state", "importance", "valence", "arousal", "dominance")


@dataclass(frozen=True)
class Selection:
    min_strength: float = 0.0  # of a synapse; for a Moment, its salience
    states: Collection[str] = ()  # of Moments and Concepts; all when empty

    def keeps(self, state: str, strength: float = float("inf")) -> bool:
        return strength >= self.min_strength and (not self.states or state in self.states)


def split_of(moment_id: str) -> str:
    """By the Moment's id alone, so that a mind that has grown keeps its test set apart."""
    share = int.from_bytes(sha256(moment_id.encode()).digest()[:8]) % sum(SPLITS.values())
    return next(name for name, width in SPLITS.items() if (share := share - width) < 0)


def write(
    archive: ZipFile,
    head: Head,
    said: Mapping[str, Sequence[Line]],
    elements: Iterable[Node | Edge],
    selection: Selection,
) -> None:
    """`said` has the lines of each Moment, in order."""
    files: dict[str, Record] = {}

    def put(name: str, records: Iterable[Record]) -> None:
        digest, count = sha256(), 0
        with archive.open(name, "w", force_zip64=True) as file:
            for record in records:
                line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
                digest.update(line)
                file.write(line)
                count += 1
        files[name] = {"records": count, "sha256": digest.hexdigest()}

    concepts: dict[int, Record] = {}
    moments: list[Record] = []
    put("raw/edges.jsonl", _edges(elements, selection, concepts, moments))
    moments.sort(key=lambda moment: (moment["start"], moment["id"]))
    kept = {moment["id"]: said[moment["id"]] for moment in moments}
    put("raw/concepts.jsonl", concepts.values())
    put("raw/moments.jsonl", (moment | {"split": split_of(moment["id"])} for moment in moments))
    put("raw/lines.jsonl", (_raw(line, moment) for moment, lines in kept.items() for line in lines))
    repeats: Counter[str] = Counter()
    for task, examples in _TASKS.items():
        seen: set[bytes] = set()
        for split in SPLITS:
            made = (
                (moment, example)
                for moment, lines in kept.items()
                if split_of(moment) == split
                for example in examples(lines, head)
            )
            put(f"tasks/{task}/{split}.jsonl", _unique(made, seen, repeats, task))
    manifest = {
        "edward": VERSION,
        "mind": head.name,
        "revision": head.revision,
        "filters": {"min_strength": selection.min_strength, "states": sorted(selection.states)},
        "split": SPLITS,
        "files": files,
        "quality": _quality([line for lines in kept.values() for line in lines])
        | {"repeated_examples_dropped": {task: repeats[task] for task in _TASKS}},
    }
    archive.writestr("manifest.json", orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


def _edges(
    elements: Iterable[Node | Edge], selection: Selection, concepts: dict[int, Record], moments: list[Record]
) -> Iterator[Record]:
    """The edges between chosen Concepts. The nodes come first, and those chosen are noted on the way."""
    for element in elements:
        held = element.properties
        if isinstance(element, Node):
            if "Concept" in element.labels and selection.keeps(held["state"]):
                concepts[element.number] = {key: held.get(key) for key in _CONCEPT}
            elif "Moment" in element.labels and selection.keeps(held["state"], held["salience"]):
                moments.append({key: held.get(key) for key in _MOMENT})
        elif element.source in concepts and element.target in concepts:
            strength = held["strength" if element.type == "SYNAPSE" else "probability"]
            if strength >= selection.min_strength:
                ends = {
                    "source": concepts[element.source]["name"],
                    "target": concepts[element.target]["name"],
                }
                yield {"type": element.type, **ends, "strength": strength, "count": held["count"]}


def _raw(line: Line, moment: str) -> Record:
    said = {"id": line.id, "text": line.text, "speaker": line.speaker, "at": line.when}
    context = {"episode": line.episode, "project": line.project, "source": line.source, "moment": moment}
    return said | context | {"vad": line.vad._asdict(), "metadata": line.metadata}


def _unique(
    made: Iterable[tuple[str, Record]], seen: set[bytes], repeats: Counter[str], task: str
) -> Iterator[Record]:
    """An example that came twice could land on both sides of the split."""
    for moment, example in made:
        digest = sha256(orjson.dumps(example)).digest()[:12]
        if digest in seen:
            repeats[task] += 1
        else:
            seen.add(digest)
            yield example | {"moment": moment}


def _questions(lines: Sequence[Line], head: Head) -> Iterator[Record]:
    """Questions that another speaker answered, and a question of recall for what else was said."""
    for asked, answer in pairwise(lines):
        if asked.text.rstrip().endswith(_QUESTION_MARKS) and answer.speaker != asked.speaker:
            yield {"question": asked.text, "answer": answer.text, "kind": "asked"}
    for line in lines:
        if line.reading.tokens and not line.text.rstrip().endswith(_QUESTION_MARKS):
            topic = " and ".join(sorted(dict.fromkeys(line.reading.tokens), key=len, reverse=True)[:2])
            who = "I" if head.is_me(line.speaker) else line.speaker
            day = f" on {line.when[:10]}" if line.when else ""
            yield {
                "question": f"What did {who} say about {topic}{day}?",
                "answer": line.text,
                "kind": "recall",
            }


def _sentences(lines: Sequence[Line], head: Head) -> Iterator[Record]:
    for line in lines:
        if line.reading.tokens:
            yield from ({"text": sentence} for sentence in sentences(line.text))


def _chats(lines: Sequence[Line], head: Head) -> Iterator[Record]:
    """A conversation as it went. Where one person speaks alone, each question of recall is a chat."""
    speakers = {line.speaker for line in lines}
    # Among strangers, whoever speaks first takes the user's part.
    users = {name for name in speakers if head.is_me(name)} or {lines[0].speaker} - {ASSISTANT}
    turns = [
        {"role": role, "content": "\n".join(line.text for line in run)}
        for role, run in groupby(lines, lambda line: USER if line.speaker in users else ASSISTANT)
    ]
    turns = turns[turns[0]["role"] == ASSISTANT :]
    if turns := turns[: len(turns) // 2 * 2]:
        yield {"messages": turns}
        return
    for example in _questions(lines, head):
        pair = {USER: example["question"], ASSISTANT: example["answer"]}
        yield {"messages": [{"role": role, "content": text} for role, text in pair.items()]}


_TASKS: Mapping[str, Callable[[Sequence[Line], Head], Iterator[Record]]] = {
    "qa": _questions,
    "sentence": _sentences,
    "chat": _chats,
}


def _quality(lines: Sequence[Line]) -> Record:
    lengths = sorted(len(line.text) for line in lines) or [0]
    return {
        "lines": len(lines),
        "duplicates": len(lines) - len({" ".join(line.text.casefold().split()) for line in lines}),
        "empties": sum(not any(map(str.isalnum, line.text)) for line in lines),
        "undated": sum(line.when is None for line in lines),
        "lengths": {
            "min": lengths[0],
            "median": median(lengths),
            "mean": round(mean(lengths), 1),
            "max": lengths[-1],
        },
    }
