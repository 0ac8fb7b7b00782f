"""One day of one channel in a Slack export. The names of its members are in `users.json`, a folder up."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath

from edward.importers.document import Document
from edward.importers.entries import (
    BAD_RECORD,
    Event,
    Item,
    Options,
    Outcome,
    Reason,
    Record,
    attempt,
    contact,
)
from edward.importers.identity import stable_id
from edward.importers.records import Fields, note_former_reading
from edward.importers.times import Clock
from edward.importers.trees import Tree

NAME = "slack"

_SAID = (
    None,
    "thread_broadcast",
    "reply_broadcast",
    "me_message",
    "file_share",
    "file_comment",
    "bot_message",
)
# Slack escapes every angle bracket that was typed, so a bare one is always its own markup.
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>|&(amp|lt|gt);")
_ESCAPES = {"amp": "&", "lt": "<", "gt": ">"}

Members = dict[str, list[str]]


def recognises(document: Document, options: Options) -> bool:
    shape = document.shape
    return {"item.ts", "item.type"} <= shape and bool(
        re.search(r'"ts"\s*:\s*"\d{9,10}\.\d{6}"', document.head)
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    clock, fields = Clock(options), Fields(options)
    members = document.tree.once(_members, document.folder.parent)

    def event(message: Record) -> Outcome:
        found = _event(message, members, document.folder.name, clock, options)
        return note_former_reading(found, message, fields, document, clock)

    for number, message in enumerate(document.json_items("item"), 1):
        yield from attempt(document.place("message", number), event, message)


def _event(message: Record, members: Members, channel: str, clock: Clock, options: Options) -> Event | Reason:
    if message.get("subtype") not in _SAID:
        return Reason.NOTICE
    text = _MARKUP.sub(lambda mark: _shown(mark, members), message.get("text") or "")
    if not text.strip() and (message.get("files") or message.get("attachments")):
        return Reason.MEDIA
    member = message.get("user") or message.get("bot_id")
    names = [*members.get(member or "", ()), *_names(message.get("user_profile") or {})]
    return {
        "id": stable_id(NAME, member, message["ts"]),
        "text": text,
        "speaker": contact(*names, message.get("username"), member, me=options.me),
        "at": clock.local(message["ts"]),
        "episode": " ".join(filter(None, [NAME, channel, message.get("thread_ts")])),
        "source": NAME,
        "metadata": {"title": channel},
        "revise": True,
        "with_agent": "bot_id" in message,
    }


def _shown(mark: re.Match[str], members: Members) -> str:
    if mark[3]:
        return _ESCAPES[mark[3]]
    target, label = (_MARKUP.sub(lambda escape: _ESCAPES[escape[3]], part or "") for part in mark.group(1, 2))
    if target.startswith("@"):
        return "@" + next(iter(members.get(target[1:], ())), label or target[1:])
    if target.startswith("#"):
        return f"#{label or target[1:]}"
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    # An address that was typed without its scheme is its own label.
    return (
        label if label and target.rstrip("/").endswith(label) else f"{label} ({target})" if label else target
    )


def _members(tree: Tree, folder: PurePath) -> Members:
    try:
        with tree.open(folder / "users.json") as stream:
            users = json.load(stream)
        return {user["id"]: [*_names(user.get("profile") or {}), *_names(user)] for user in users}
    except (OSError, *BAD_RECORD):
        return {}  # Most messages also carry their sender's name.


def _names(profile: Record) -> list[str]:
    return [str(profile[key]) for key in ("real_name", "display_name", "name") if profile.get(key)]
