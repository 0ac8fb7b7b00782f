"""Telegram Desktop's `result.json`, of one chat or a whole account."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from edward.errors import BadInput
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Reason, Record, attempt, contact
from edward.importers.identity import stable_id
from edward.importers.times import Clock
from edward.model import USER
from edward.plural import counted

NAME = "telegram"

_LISTS = ("", "chats.list.item", "left_chats.list.item")
_SIGNS = {"personal_information", "chats.list", "left_chats.list"}
_MESSAGE_SIGNS = {f"messages.item.{key}" for key in ("date_unixtime", "from_id", "actor_id", "text_entities")}
_MEDIA = frozenset({"photo", "file", "media_type", "location_information", "contact_information"})


@dataclass
class _Chat:
    details: Record = field(default_factory=dict)
    messages: int = 0


def recognises(document: Document, options: Options) -> bool:
    return bool(document.shape & (_SIGNS | _MESSAGE_SIGNS)) or {"about", "contacts.list"} <= document.shape


def read(document: Document, options: Options) -> Iterator[Item]:
    clock = Clock(options)
    owner, lists = _outline(document)
    for path, chats in lists.items():
        if not any(chat.messages for chat in chats):
            continue
        messages = document.json_items(f"{path}.messages.item".lstrip("."))
        for chat in chats:
            name = chat.details.get("name") or chat.details.get("id")
            for number, message in enumerate(islice(messages, chat.messages), 1):
                place = document.place(f"chat {name}, message", number)
                yield from attempt(place, _event, message, chat.details, owner, document, clock)
        next(messages, None)  # Meets the damage in a file that was cut off.


def _outline(document: Document) -> tuple[str | None, dict[str, list[_Chat]]]:
    """The owner and the chats, read first so that even one huge chat can be streamed."""
    owner = None
    lists: dict[str, list[_Chat]] = {path: [] for path in _LISTS}
    wanted = {
        f"{path}.{key}".lstrip("."): (path, key)
        for path in _LISTS
        for key in ("id", "name", "type", "messages.item")
    }
    with suppress(BadInput):
        for path, token, value in document.json_tokens():
            if token == "start_map" and path in lists:
                lists[path].append(_Chat())
            elif path in wanted and token not in ("map_key", "end_map", "end_array"):
                chats, key = wanted[path]
                if key == "messages.item":
                    lists[chats][-1].messages += 1
                else:
                    lists[chats][-1].details[key] = value
            elif path == "personal_information.user_id":
                owner = str(value)
    return owner, lists


def _event(
    message: Record, chat: Record, owner: str | None, document: Document, clock: Clock
) -> Event | Reason:
    if message.get("type") == "service":
        return Reason.NOTICE
    text = _text(message.get("text")) or "\n".join(_blocks(message.get("rich_message")))
    text = "\n".join(filter(None, [text, *_choices(message)]))
    if not text and not _MEDIA.isdisjoint(message):
        return Reason.MEDIA
    sender = str(message.get("from_id") or "").removeprefix("user")
    if "forwarded_from" in message:
        speaker = contact(message["forwarded_from"])
    elif sender == owner or chat.get("type") == "saved_messages":
        speaker = USER
    else:
        speaker = contact(message.get("from"), message.get("from_id"), chat.get("name"))
    instant = message.get("date_unixtime")
    # Each account numbers its own messages, so a private chat's id and a number alone could be another's.
    sure = "id" in chat and "id" in message
    return {
        "id": stable_id(NAME, chat["id"], message["id"], sender)
        if sure
        else document.occurrences.next_id(NAME, speaker, instant or message.get("date"), text),
        "text": text,
        "speaker": str(speaker),
        "at": clock.local(instant) if instant else clock.at(message.get("date")),
        "episode": f"{NAME} {chat.get('id') or chat.get('name')}",
        "source": NAME,
        "metadata": {
            "title": chat.get("name"),
            "forwarded_by": message.get("from") if "forwarded_from" in message else None,
        },
        "revise": sure,
    }


def _text(written: object) -> str:
    if isinstance(written, list):
        return "".join(map(_text, written))
    return _text(written.get("text")) if isinstance(written, dict) else str(written or "")


def _choices(message: Record) -> Iterator[str]:
    """A poll or a checklist, as text."""
    if poll := message.get("poll"):
        yield _text(poll.get("question"))
        for answer in poll.get("answers") or ():
            votes = f" ({counted(answer['voters'], 'vote')})" if answer.get("voters") else ""
            yield f"- {_text(answer)}{votes}"
    if checklist := message.get("todo_list"):
        yield _text(checklist.get("title"))
        yield from (f"- {_text(task)}" for task in checklist.get("answers") or ())


def _blocks(rich: object) -> Iterator[str]:
    """The text of each heading, paragraph, item and cell of a rich message."""
    if isinstance(rich, list):
        for block in rich:
            yield from _blocks(block)
    elif isinstance(rich, dict) and rich.get("type") != "thinking":
        for key, value in rich.items():
            yield from filter(None, [_text(value)]) if key == "text" else _blocks(value)
