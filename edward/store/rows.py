"""How Edward's values are written as node properties, and read back."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from datetime import date, datetime
from functools import cache
from sys import intern
from typing import Any, cast

import orjson

from edward.model import FIRST_VERSIONS, EntityKind, Head, Line, Mood, Named, Progress, Reading, Span, Vad

# What stands in for a line's reading until it has been read again.
UNREAD: dict[str, Any] = {
    "language": "en",
    "tokens": [],
    "names": [],
    "dates": [],
    "vectors": b"",
    "terms": b"",
    "marks": 0,
    "claims": "",
    "versions": [0],
}


def head_properties(head: Head) -> dict[str, Any]:
    properties = {field.name: getattr(head, field.name) for field in fields(head)}
    lists = {"mood": list(head.mood.vad), "me": list(head.me), "versions": list(head.versions)}
    return properties | lists | {"mood_at": head.mood.at}


def head_from(node: Mapping[str, Any]) -> Head:
    plain = {"name": ""} | {field.name: node[field.name] for field in fields(Head) if field.name in node}
    values: dict[str, Any] = plain | {
        "mood": Mood(Vad(*node["mood"]), node["mood_at"]),
        "me": tuple(node["me"]),
        "versions": _versions(*node.get("versions", FIRST_VERSIONS)),
    }
    return Head(**values)


def progress_properties(progress: Progress) -> dict[str, Any]:
    return asdict(progress)


def progress_from(node: Mapping[str, Any]) -> Progress:
    return Progress(**{field.name: node[field.name] for field in fields(Progress)})


def line_row(line: Line) -> dict[str, Any]:
    """Times travel as text, which Cypher makes temporal values of: the driver's own conversion is slow."""
    properties = {
        "id": line.id,
        "text": line.text,
        "precision": line.precision,
        "speaker": line.speaker,
        "episode": line.episode,
        "project": line.project,
        "source": line.source,
        "kind": line.kind,
        "metadata": orjson.dumps(line.metadata).decode() if line.metadata else None,
        "vad_given": line.given_vad is not None or None,
        "import_id": line.import_id,
        "earlier": list(line.earlier) or None,
        "pinned": line.pinned or None,
        "uses": line.uses,
        **derived_properties(line),
        "seq": line.seq,
        "first_seq": line.first_seq if line.first_seq != line.seq else None,
        "lived": line.lived,
    }
    stored = {name: value for name, value in properties.items() if value is not None}
    return {"at": line.at.isoformat(), "properties": stored}


def derived_properties(line: Line) -> dict[str, Any]:
    reading = line.reading
    return {
        **line.vad._asdict(),
        "language": reading.language,
        "tokens": list(reading.tokens),
        "names": ["|".join(map(str, name)) for name in reading.names] or None,
        "dates": [f"{span.first} {span.last} {span.phrase}" for span in reading.dates] or None,
        "vectors": reading.vectors,
        "terms": reading.terms,
        "marks": reading.marks,
        "claims": reading.claims or None,
        "versions": list(reading.versions),
        "salience": line.salience,
        "felt": list(line.felt),
    }


def authored_properties(line: Line) -> dict[str, Any]:
    """All but what reading the line again gives. Its VAD stays, as it may have been given."""
    row = line_row(line)
    return {name: value for name, value in row["properties"].items() if name not in UNREAD} | {
        "at": row["at"]
    }


def line_from(node: Mapping[str, Any]) -> Line:
    vad = Vad(node["valence"], node["arousal"], node["dominance"])
    return Line(
        id=node["id"],
        text=node["text"],
        at=datetime.fromisoformat(node["at"]),
        precision=node["precision"],
        speaker=intern(node["speaker"]),
        episode=node.get("episode"),
        project=node.get("project"),
        source=intern(node["source"]),
        kind=node["kind"],
        metadata=orjson.loads(node.get("metadata", "{}")),
        given_vad=vad if "vad_given" in node else None,
        import_id=node.get("import_id"),
        earlier=tuple(node.get("earlier", ())),
        pinned=node.get("pinned", False),
        uses=node["uses"],
        reading=Reading(
            language=intern(node["language"]),
            vad=vad,
            tokens=tuple(map(intern, node["tokens"])),
            names=tuple(map(_named, node.get("names", ()))),
            dates=tuple(map(_span, node.get("dates", ()))),
            vectors=node["vectors"],
            terms=node["terms"],
            marks=node["marks"],
            claims=node.get("claims", ""),
            versions=_versions(*node.get("versions", FIRST_VERSIONS)),
        ),
        seq=node["seq"],
        first_seq=node.get("first_seq", node["seq"]),
        lived=node["lived"],
        salience=node["salience"],
        felt=Vad(*node["felt"]),
    )


def _named(stored: str) -> Named:
    written, kind, sure, kind_sure, same_as = stored.split("|")
    return Named(intern(written), cast(EntityKind, intern(kind)), int(sure), int(kind_sure), same_as)


def _span(stored: str) -> Span:
    first, last, phrase = stored.split(" ", 2)
    return Span(date.fromisoformat(first), date.fromisoformat(last), phrase)


@cache
def _versions(*stored: int) -> tuple[int, ...]:
    """One tuple for all the lines that have the same versions."""
    return stored
