"""The knowledge graph of the reference MCP memory server. It has no times."""

from collections.abc import Iterator

from edward.importers.document import Document
from edward.importers.entries import UNKNOWN_TIME, Event, Item, Options, Problem, Reason, Record, attempt
from edward.importers.identity import stable_id

NAME = "mcp-memory"


def recognises(document: Document, options: Options) -> bool:
    return bool(
        document.shape & {"entityType", "relationType", "item.entityType", "entities.item.entityType"}
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    for place, record in _records(document):
        if isinstance(record, Problem):
            yield record
        elif isinstance(record, dict) and isinstance(record.get("observations") or None, list):
            for observation in record["observations"]:
                yield from attempt(place, _observation, record, observation)
        else:
            yield from attempt(place, _relation, record)


def _records(document: Document) -> Iterator[tuple[str, object]]:
    if not document.shape & {"entities", "item.entityType"}:
        yield from document.json_records()
        return
    # What the server's `read_graph` tool returns, or the lines as one list.
    for kind, path in (("entity", "entities.item"), ("relation", "relations.item"), ("record", "item")):
        for number, record in enumerate(document.json_items(path), 1):
            yield document.place(kind, number), record


def _observation(entity: Record, observation: str) -> Event | Reason:
    return _event(entity["name"], f": {observation}") if observation.strip() else Reason.EMPTY


def _relation(record: Record) -> Event | Reason:
    if (record.get("type") == "entity" or "entityType" in record) and not record.get("observations"):
        return Reason.EMPTY
    return _event(record["from"], f" {_spoken(record['relationType'])} {_spoken(record['to'])}")


def _event(subject: str, rest: str) -> Event:
    text = _spoken(subject) + rest
    return {"id": stable_id(NAME, text), "text": text, "at": UNKNOWN_TIME, "episode": subject, "source": NAME}


def _spoken(name: str) -> str:
    return name.replace("_", " ")
