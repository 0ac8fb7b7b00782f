"""A LangGraph store. Each item is a line, and each namespace a project."""

import asyncio
import hashlib
import json
import operator
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    MatchCondition,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    get_text_at_path,
)

from edward import limits
from edward.errors import BadInput
from edward.frameworks.paging import every_line
from edward.library.blocking import Edward
from edward.replies.lines import LineReply

Namespace = tuple[str, ...]
PREFIX = "langgraph:"
SPEAKER = "store"  # An item is nobody's words, so it sets no Fact and makes no note.
_ORDERINGS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


class EdwardStore(BaseStore):
    """`search` with a query needs no embedding model of the caller's."""

    def __init__(self, memory: Edward) -> None:
        self._memory = memory

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return [self._run(op) for op in ops]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, ops)

    def _run(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            return next((Item(**_fields(line)) for line in self._lines_of(op)), None)
        if isinstance(op, SearchOp):
            return self._search(op)
        if isinstance(op, ListNamespacesOp):
            conditions = op.match_conditions or ()
            found = {
                one[: op.max_depth]
                for one in self._namespaces()
                if all(_fits(one, each) for each in conditions)
            }
            return sorted(found)[op.offset :][: op.limit]
        self._put(op)
        return None

    def _put(self, op: PutOp) -> None:
        """The new line is stored before the old is forgotten, so a failure loses neither."""
        old = self._lines_of(op)
        if op.value is not None:
            paths = op.index or []
            texts = (
                [text for path in paths for text in get_text_at_path(op.value, path)]
                if paths
                else _texts(op.value)
            )
            metadata = {
                "namespace": _project(op.namespace),
                "key": op.key,
                "value": dict(op.value),
                "created": old[0]["metadata"]["created"] if old else datetime.now(UTC).isoformat(),
                "indexed": op.index is not False,
            }
            text = "\n".join(texts).strip() if op.index is not False else ""
            project, source = _project(op.namespace), _source(op)
            self._memory.ingest(
                text or f"[{op.key}]", speaker=SPEAKER, project=project, source=source, metadata=metadata
            )
        if old:
            self._memory.forget([line["id"] for line in old])

    def _search(self, op: SearchOp) -> list[SearchItem]:
        prefix, wanted = op.namespace_prefix, op.filter or {}
        projects = [_project(one) for one in self._namespaces() if one[: len(prefix)] == prefix]
        found: dict[tuple[str, str], SearchItem] = {}
        for project in projects:
            for line, score in self._candidates(project, op):
                if _matches(line["metadata"]["value"], wanted):
                    found.setdefault(
                        (project, line["metadata"]["key"]), SearchItem(**_fields(line), score=score)
                    )
        ranked = sorted(found.values(), key=lambda item: (item.score or 0, item.updated_at), reverse=True)
        return ranked[op.offset :][: op.limit]

    def _candidates(self, project: str, op: SearchOp) -> Iterator[tuple[LineReply, float | None]]:
        if not (op.query and op.query.strip()):
            yield from ((line, None) for line in every_line(self._memory, project=project) if line["project"])
            return
        k = limits.RECALL_LINES if op.filter else min(max(op.offset + op.limit, 1), limits.RECALL_LINES)
        own: dict[str, Any] = {"namespace": project, "indexed": True}
        found = self._memory.recall(op.query, k, project=project, metadata=own, budget=0, reinforce=False)
        yield from ((node, node["score"]) for node in found["nodes"])

    def _lines_of(self, op: GetOp | PutOp) -> list[LineReply]:
        return list(every_line(self._memory, source=_source(op)))

    def _namespaces(self) -> list[Namespace]:
        names = (project["name"] for project in self._memory.call("GET", "/projects")["projects"])
        return [_namespace(name) for name in names if name.startswith(PREFIX)]


def _project(namespace: Namespace) -> str:
    """LangGraph allows no full stop in a namespace's labels."""
    return PREFIX + ".".join(namespace)


def _namespace(project: str) -> Namespace:
    return tuple(project.removeprefix(PREFIX).split("."))


def _source(op: GetOp | PutOp) -> str:
    """An item is found by this, and not by an id, since a forgotten id cannot be stored again."""
    return PREFIX + hashlib.sha256(json.dumps([op.namespace, op.key]).encode()).hexdigest()[:32]


def _fields(line: LineReply) -> dict[str, Any]:
    held = line["metadata"]
    return {
        "namespace": _namespace(held["namespace"]),
        "key": held["key"],
        "value": held["value"],
        "created_at": datetime.fromisoformat(held["created"]),
        "updated_at": datetime.fromisoformat(line["at"] or held["created"]),
    }


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [text for inner in value.values() for text in _texts(inner)]
    if isinstance(value, list | tuple):
        return [text for inner in value for text in _texts(inner)]
    return [] if value is None or isinstance(value, bool) else [str(value)]


def _fits(namespace: Namespace, condition: MatchCondition) -> bool:
    path = condition.path
    part = namespace if condition.match_type == "prefix" else namespace[len(namespace) - len(path) :]
    return len(namespace) >= len(path) and all(
        wanted in ("*", label) for wanted, label in zip(path, part, strict=False)
    )


def _matches(value: Any, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return bool(value == (list(wanted) if isinstance(wanted, tuple) else wanted))
    return all(
        _compares(value, name, operand)
        if name.startswith("$")
        else isinstance(value, dict) and _matches(value.get(name), operand)
        for name, operand in wanted.items()
    )


def _compares(value: Any, name: str, operand: Any) -> bool:
    if name in ("$eq", "$ne"):
        return bool(value == operand) == (name == "$eq")
    if name not in _ORDERINGS:
        raise BadInput(f"A filter cannot use {name}; it can use $eq, $ne, {', '.join(_ORDERINGS)}.")
    try:
        return bool(_ORDERINGS[name](value, operand))
    except TypeError:  # The field is missing, or of another type.
        return False
