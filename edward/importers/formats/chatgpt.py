"""ChatGPT's `conversations.json`: each conversation is a tree, of which one branch was kept."""

import json
import re
from collections.abc import Iterator

from edward.importers.document import Document
from edward.importers.entries import (
    Event,
    Item,
    LeftOut,
    Options,
    Problem,
    Reason,
    Record,
    attempt,
    reason_for,
)
from edward.importers.identity import stable_id
from edward.importers.times import Clock
from edward.model import ASSISTANT, USER

NAME = "chatgpt"

# A mark is a kind and its parts. Some wrap words of the sentence; the others are citations and widgets.
_MARK = re.compile("\ue200([^\ue200\ue201]*)\ue201|【[\\d:\u200b]+†[^【】]*】|[\ue203-\ue206]")
_NO_WORDS = ("cite", "filecite", "memcite", "i", "image_group", "navlist", "finance", "forecast", "schedule")
_REFERENCE = re.compile(r"turn\d+\w*")
_SHOWN_KEYS = ("content", "text", "title", "name", "label", "selections")


def recognises(document: Document, options: Options) -> bool:
    return (
        bool(document.shape & {"item.mapping", "item.current_node"}) or {"mapping", "title"} <= document.shape
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    clock = Clock(options)
    for number, conversation in enumerate(
        document.json_items("" if "mapping" in document.shape else "item"), 1
    ):
        place = document.place("conversation", number)
        try:
            time = None
            kept, abandoned = _branches(conversation)
            for key, node in abandoned.items():
                if node.get("message"):
                    yield LeftOut(f"{place}, node {key}", Reason.BRANCH)
            for index, node in enumerate(kept, 1):
                if message := node.get("message"):
                    # A reply is often stamped a moment before its prompt, which would put it first.
                    time = max(filter(None, [message.get("create_time"), time]), default=None)
                    yield from attempt(
                        f"{place}, message {index}", _event, conversation, message, time, clock
                    )
        except (TypeError, AttributeError, ValueError) as error:
            yield Problem(place, reason_for(error))


def _branches(conversation: Record) -> tuple[list[Record], Record]:
    """The nodes of the branch that was kept, in order, and the other nodes."""
    nodes = dict(conversation.get("mapping") or {})
    key = conversation.get("current_node")
    if key not in nodes:
        parents = {node.get("parent") for node in nodes.values()}
        leaves = [key for key in nodes if key not in parents]
        key = max(leaves, key=lambda leaf: _last_time(nodes, leaf), default=None)
    branch = []
    while key in nodes:
        branch.append(nodes.pop(key))
        key = branch[-1].get("parent")
    return branch[::-1], nodes


def _last_time(nodes: Record, key: str) -> float:
    for _ in nodes:
        node = nodes.get(key) or {}
        if time := (node.get("message") or {}).get("create_time"):
            return float(time)
        key = node.get("parent", "")
    return 0


def _event(conversation: Record, message: Record, time: object, clock: Clock) -> Event | Reason:
    speaker, content = message["author"]["role"], message.get("content") or {}
    if (
        speaker not in (USER, ASSISTANT)
        or message.get("recipient") not in (None, "all")
        or (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        or content.get("content_type") not in ("text", "multimodal_text")
    ):
        return Reason.TOOL
    parts = [part if isinstance(part, str) else _speech(part) for part in content.get("parts") or () if part]
    text = "\n".join(filter(None, parts))
    if not text and parts:
        return Reason.MEDIA
    if speaker == ASSISTANT:
        text = _MARK.sub(_words_of_mark, text)
    native = conversation.get("conversation_id") or conversation.get("id")
    episode = native or stable_id(NAME, conversation.get("create_time"), min(conversation["mapping"]))
    return {
        "id": stable_id(NAME, native, message["id"]),
        "text": text.strip(),
        "speaker": speaker,
        "at": clock.local(time or conversation.get("create_time")),
        "episode": episode,
        "source": NAME,
        "metadata": {"title": conversation.get("title")},
        "revise": bool(native),
    }


def _words_of_mark(mark: re.Match[str]) -> str:
    kind, *parts = (mark[1] or "").split("\ue202")
    parts = [part for part in parts if not _REFERENCE.fullmatch(part)]
    if kind in _NO_WORDS or not parts:
        return ""
    try:
        value = json.loads(parts[0], strict=False) if parts[0].startswith(("[", "{")) else None
    except ValueError:
        value = None
    if value is None and kind.endswith("entity"):
        # A name's own quotes are not always escaped.
        value = re.split(r'",\s*"', parts[0].removeprefix('["').removesuffix('"]'))
    if isinstance(value, list) and value and kind.endswith("entity"):
        return str(value[:2][-1])  # Its type or reference comes first, and a description may follow.
    if value is not None:
        return ", ".join(_shown(value, False))
    if kind == "genui":
        return ""
    label, *addresses = parts
    return label + "".join(f" ({address})" for address in addresses if address not in label)


def _shown(value: object, is_shown: bool) -> Iterator[str]:
    """The words that a widget puts on the screen, such as a formula or the names of products."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _shown(inner, key in _SHOWN_KEYS)
    elif isinstance(value, list):
        for inner in value:
            yield from _shown(inner, is_shown)
    elif is_shown and isinstance(value, str) and not _REFERENCE.fullmatch(value):
        yield value


def _speech(part: Record) -> str | None:
    return part.get("text") if part.get("content_type") == "audio_transcription" else None
