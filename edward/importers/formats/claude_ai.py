"""Claude.ai's `conversations.json`."""

import re
from collections.abc import Iterator

from edward.errors import BadInput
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
from edward.importers.records import text_of_blocks
from edward.importers.times import Clock
from edward.model import ASSISTANT, USER

NAME = "claude-ai"
MANIFEST = (
    "It is the manifest of an export, which holds only links to its zips; "
    "download those, and import the one with the conversations."
)

_SPEAKERS = {"human": USER, "assistant": ASSISTANT}


def recognises(document: Document, options: Options) -> bool:
    return bool(document.shape & {"item.chat_messages", "chat_messages"}) or _is_project(document)


def is_manifest(document: Document) -> bool:
    if not (document.shape and document.is_small) or "messages" in document.shape:
        return False
    return "data_files.item.export_url" in document.shape or (
        "manifest" in document.name.name.lower()
        and bool(re.search(r'"https:[^"]*"', document.head))
        and bool(re.search(r"conversations[^\"]*\.zip", document.head))
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    if _is_project(document):
        yield LeftOut(str(document.name), Reason.PROJECT)
        return
    clock = Clock(options)
    path = "" if "chat_messages" in document.shape else "item"
    for number, conversation in enumerate(document.json_items(path), 1):
        place = document.place("conversation", number)
        try:
            messages = conversation.get("chat_messages") or []
            abandoned = _abandoned(messages, conversation.get("current_leaf_message_uuid"))
            for index, message in enumerate(messages, 1):
                if abandoned and message.get("uuid") in abandoned:
                    yield LeftOut(f"{place}, message {index}", Reason.BRANCH)
                else:
                    yield from attempt(f"{place}, message {index}", _event, conversation, message, clock)
        except (TypeError, AttributeError) as error:
            yield Problem(place, reason_for(error))


def _is_project(document: Document) -> bool:
    if not document.shape:
        return False
    keys = {path.removeprefix("item.") for path in document.shape}
    signs = {"prompt_template", "is_starter_project", "docs.item.filename"}
    return (
        not signs.isdisjoint(keys) and not keys.isdisjoint({"uuid", "docs"}) and "chat_messages" not in keys
    )


def _abandoned(messages: list[Record], leaf: str | None) -> set[str]:
    """The messages that an edit or a retry replaced: those beside the kept branch, and all below them."""
    linked = [one for one in messages if isinstance(one, dict) and one.get("parent_message_uuid")]
    parents = {one.get("uuid", ""): one["parent_message_uuid"] for one in linked}
    if len(set(parents.values())) == len(parents):
        return set()
    if leaf not in parents:
        inner = set(parents.values())
        leaves = [one for one in reversed(linked) if one.get("uuid") not in inner]
        leaf = max(leaves, key=lambda one: one.get("created_at") or "", default={}).get("uuid")
    forks = set()
    while leaf in parents:
        forks.add(leaf := parents.pop(leaf))
    children: dict[str, list[str]] = {}
    for key, parent in parents.items():
        children.setdefault(parent, []).append(key)
    # A message whose parent is missing from the export was not replaced, so it stays.
    abandoned = [child for fork in forks for child in children.pop(fork, ())]
    for key in abandoned:
        abandoned += children.pop(key, ())
    return set(abandoned)


def _event(conversation: Record, message: Record, clock: Clock) -> Event | Reason:
    if message["sender"] not in _SPEAKERS:
        raise BadInput("The sender is neither `human` nor `assistant`.")
    # The flat text also holds reasoning and placeholders.
    text = text_of_blocks(message.get("content") or message.get("text") or "", "\n\n")
    if not text.strip() and (message.get("attachments") or message.get("files")):
        return Reason.MEDIA
    return {
        "id": stable_id(NAME, conversation["uuid"], message["uuid"]),
        "text": text.strip(),
        "speaker": _SPEAKERS[message["sender"]],
        "at": clock.local(message.get("created_at") or conversation.get("created_at")),
        "episode": conversation["uuid"],
        "source": NAME,
        "metadata": {"title": conversation.get("name")},
        "revise": True,
    }
