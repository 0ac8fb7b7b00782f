"""A mind's graph for Gephi, yEd or NetworkX."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from xml.sax.saxutils import escape

from edward.store.dump import Edge, Node

_KINDS = ("Concept", "Moment", "Line", "Fact")
_KEYS = {
    "node": {
        "string": "label kind id text speaker at start end state slot value",
        "double": "valence arousal dominance salience importance",
        "long": "count",
        "boolean": "memory",
    },
    "edge": {"string": "kind", "double": "weight strength probability", "long": "count", "boolean": "core"},
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LABEL_CHARS = 60


def graphml(elements: Iterable[Node | Edge]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    declared: dict[str, list[str]] = {owner: [] for owner in _KEYS}
    for owner, types in _KEYS.items():
        for kind, names in types.items():
            for name in names.split():
                declared[owner].append(name)
                yield f'<key id="{owner}_{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    shown = set()
    for element in elements:
        held = element.properties
        if isinstance(element, Edge):
            if element.source in shown and element.target in shown:
                more = {"kind": element.type, "weight": held.get("strength", held.get("probability"))}
                data = _data("edge", declared, held | more)
                yield f'<edge source="n{element.source}" target="n{element.target}">{data}</edge>\n'
        elif kinds := [kind for kind in _KINDS if kind in element.labels]:
            shown.add(element.number)
            label = next(filter(None, map(held.get, ("name", "text", "value", "start", "id"))))
            at = None if held.get("precision") == "unknown" else held.get("at")
            more = {"kind": kinds[0], "label": str(label)[:_LABEL_CHARS], "at": at}
            yield f'<node id="n{element.number}">{_data("node", declared, held | more)}</node>\n'
    yield "</graph>\n</graphml>\n"


def _data(owner: str, declared: Mapping[str, list[str]], held: Mapping[str, Any]) -> str:
    given = (name for name in declared[owner] if held.get(name) is not None)
    return "".join(f'<data key="{owner}_{name}">{_text(held[name])}</data>' for name in given)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return escape(_NOT_XML.sub("\ufffd", str(value)), {"\r": "&#13;"})
