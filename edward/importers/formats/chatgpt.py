"""ChatGPT's `conversations.json`: each conversation is a tree, of which one branch was kept."""

import re
from collections.abc import Iterator

from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Problem, Record, attempt, reason_for
from edward.importers.identity import stable_id
from edward.importers.masking import mask_secrets
from edward.importers.times import Clock
from edward.model import ASSISTANT, USER

NAME = "chatgpt"

# An entity's mark wraps a name that is part of the sentence; the other marks are citations.
_ENTITY = re.compile('\ue200entity\ue202\\["[^"]*", ?"([^"]*)"[^\ue201]*\ue201')
_CITATION = re.compile("\ue200[^\ue200\ue201]*\ue201|【[^【】†]*†[^【】]*】|[\ue203-\ue206]")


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
            for index, node in enumerate(_kept_branch(conversation), 1):
                if message := node.get("message"):
                    # A reply is often stamped a moment before its prompt, which would put it first.
                    time = max(filter(None, [message.get("create_time"), time]), default=None)
                    yield from attempt(
                        f"{place}, message {index}", _event, conversation, message, time, clock
                    )
        except (TypeError, AttributeError, ValueError) as error:
            yield Problem(place, reason_for(error))


def _kept_branch(conversation: Record) -> list[Record]:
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
    return branch[::-1]


def _last_time(nodes: Record, key: str) -> float:
    for _ in nodes:
        node = nodes.get(key) or {}
        if time := (node.get("message") or {}).get("create_time"):
            return float(time)
        key = node.get("parent", "")
    return 0


def _event(conversation: Record, message: Record, time: object, clock: Clock) -> Event | None:
    speaker, content = message["author"]["role"], message.get("content") or {}
    if (
        speaker not in (USER, ASSISTANT)
        or message.get("recipient") not in (None, "all")
        or (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        or content.get("content_type") not in ("text", "multimodal_text")
    ):
        return None
    parts = [part if isinstance(part, str) else _speech(part) for part in content.get("parts") or () if part]
    text = "\n".join(filter(None, parts))
    if speaker == ASSISTANT:
        text = _CITATION.sub("", _ENTITY.sub(r"\1", text))
    native = conversation.get("conversation_id") or conversation.get("id")
    episode = native or stable_id(NAME, conversation.get("create_time"), min(conversation["mapping"]))
    return {
        "id": stable_id(NAME, native, message["id"]),
        "text": mask_secrets(text.strip()),
        "speaker": speaker,
        "at": clock.local(time or conversation.get("create_time")),
        "episode": episode,
        "source": NAME,
        "metadata": {"title": conversation.get("title")},
        "revise": bool(native),
    }


def _speech(part: Record) -> str | None:
    return part.get("text") if part.get("content_type") == "audio_transcription" else None
