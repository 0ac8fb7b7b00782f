"""Edits one member of a JSON file as people keep it: comments, trailing commas and layout all stay."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

_STRING = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?\*/)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*[]}}])")
_KEY = re.compile(rf"[\s,]*({_STRING})\s*:\s*")


class _Member(NamedTuple):
    key: str
    start: int
    value_start: int
    end: int


def load(text: str) -> Any:
    return json.loads(_bare(text))


def edit(text: str, path: Sequence[str], value: Any) -> str:
    """`text` with the member at `path` set to `value`, or removed if that is None."""
    return _edit(text, _bare(text).index("{"), path, value, 1)


def _edit(text: str, brace: int, path: Sequence[str], value: Any, depth: int) -> str:
    bare = _bare(text)
    members = list(_members(bare, brace))
    found = next((member for member in reversed(members) if member.key == path[0]), None)
    if found and path[1:]:
        return _edit(text, found.value_start, path[1:], value, depth + 1)
    if value is None:
        return _without(text, members, found) if found else text
    for key in reversed(path[1:]):
        value = {key: value}
    indented = re.search(r'\n([ \t]+)"', bare)
    step, newline = indented[1] if indented else "  ", "\r\n" if "\r\n" in text else "\n"
    written = json.dumps(value, indent=step, ensure_ascii=False).replace("\n", newline + step * depth)
    if found:
        return text[: found.value_start] + written + text[found.end :]
    # At the head of the object, it parts no member from its comma or its comment.
    closing = "," if members else newline + step * (depth - 1) if text[brace + 1] == "}" else ""
    member = f"{newline}{step * depth}{json.dumps(path[0])}: {written}{closing}"
    return text[: brace + 1] + member + text[brace + 1 :]


def _without(text: str, members: list[_Member], member: _Member) -> str:
    uncommented = _blanked(_COMMENT, text)
    start = len(text[: member.start].rstrip())
    before, after = text[:start], text[member.end :]
    if uncommented[start - 1] == " " and not after.lstrip(",").startswith(("\r", "\n")):
        before = text[: member.start]  # what follows must not join a comment's line
    if uncommented[member.end :].lstrip().startswith(","):
        comma = uncommented.index(",", member.end) - member.end
        after = after[:comma] + after[comma + 1 :]
    elif len(members) > 1:
        comma = uncommented.rindex(",", 0, member.start)
        before = before[:comma] + before[comma + 1 :]
    return before + (after.lstrip() if before.endswith("{") and after.lstrip().startswith("}") else after)


def _members(bare: str, brace: int) -> Iterator[_Member]:
    end = brace + 1
    while key := _KEY.match(bare, end):
        _, end = json.JSONDecoder().raw_decode(bare, key.end())
        yield _Member(json.loads(key[1]), key.start(1), key.end(), end)


def _bare(text: str) -> str:
    """Strict JSON, with everything at the place that it has in `text`."""
    return _blanked(_TRAILING_COMMA, _blanked(_COMMENT, text.replace("\ufeff", " ", text[:1] == "\ufeff")))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: re.sub(r"[^\n]", " ", found[0]) if found[1] else found[0], text)
