"""A Messenger or Instagram chat, from Meta's "Download your information" as JSON."""

import re
from collections.abc import Iterator

from edward.importers.document import Document
from edward.importers.entries import (
    Event,
    Item,
    Options,
    Outcome,
    Problem,
    Reason,
    Record,
    attempt,
    contact,
    reason_for,
)
from edward.importers.records import Fields, note_former_reading
from edward.importers.times import Clock

NAME = "messenger"

_MEDIA = ("photos", "videos", "audio_files", "gifs", "files", "sticker", "share", "media")
_NOTICE_TYPES = ("Call", "Subscribe", "Unsubscribe", "placeholder")
_NOTICE = re.compile(
    r"Liked a message|Reacted \S{1,8} to your message|You are now connected on Messenger\.?"
    r"|You can now (?:message and call|call) each other and see info.*"
)
# These follow "You" or the sender's name.
_ATTACHED = re.compile(r"sent (?:an attachment|a link|a photo|a sticker|a voice message)\.|shared a story\.")
_EVENT = re.compile(
    r"(?:unsent a message|liked a message|left the group|created the group|changed the group photo"
    r"|pinned a message|missed (?:a|your) (?:video )?(?:call|chat)(?: from .+)?"
    r"|started an? (?:video|audio) (?:chat|call)"
    r"|(?:added .+ to|removed .+ from) the group|named the group .+|changed the (?:chat )?theme to .+"
    r"|set (?:the|your|his own|her own) (?:nickname|quick reaction|emoji) .+)\."
    r"|reacted \S{1,8} to your message"
)


def recognises(document: Document, options: Options) -> bool:
    shape = document.shape
    return (
        "messages.item.timestamp_ms" in shape
        and not shape.isdisjoint({"participants.item.name", "messages.item.sender_name"})
    ) or ({"participants", "messages"} <= shape and not shape.isdisjoint({"thread_path", "threadName"}))


def read(document: Document, options: Options) -> Iterator[Item]:
    clock, fields = Clock(options), Fields(options)

    def event(message: Record, chat: Record) -> Outcome:
        found = _event(message, chat, document, clock, options)
        return note_former_reading(found, message, fields, document, clock)

    # Meta splits a chat into files of 10,000 messages, and names the chat only after them.
    for chat in document.json_items(""):
        try:
            messages = list(enumerate(chat["messages"], 1))
        except (TypeError, KeyError) as error:
            yield Problem(str(document.name), reason_for(error))
            continue
        # The newest comes first, except in the export of encrypted chats.
        for number, message in messages if "threadName" in chat else reversed(messages):
            yield from attempt(document.place("message", number), event, message, chat)


def _event(
    message: Record, chat: Record, document: Document, clock: Clock, options: Options
) -> Event | Reason:
    if "senderName" in message:
        sender, text, instant = message["senderName"], message.get("text") or "", message["timestamp"]
    else:
        sender, text = _decoded(message.get("sender_name") or ""), _decoded(message.get("content") or "")
        instant = message["timestamp_ms"]
    own = re.fullmatch(
        rf"(?:You|{re.escape(sender)}|{re.escape(sender.partition(' ')[0])}) (.*)", text.strip()
    )
    if (
        message.get("is_unsent")
        or message.get("isUnsent")
        or message.get("type") in _NOTICE_TYPES
        or "call_duration" in message
        or _NOTICE.fullmatch(text.strip())
        or (own and _EVENT.fullmatch(own[1]))
    ):
        return Reason.NOTICE
    if (own and _ATTACHED.fullmatch(own[1])) or (not text and any(map(message.get, _MEDIA))):
        return Reason.MEDIA
    title = chat.get("threadName") or _decoded(chat.get("title") or "")
    # The folder and the name in a thread's path change between exports; its number does not.
    thread = str(chat.get("thread_path") or title).rpartition("_" if "thread_path" in chat else "\0")[2]
    return {
        "id": document.occurrences.next_id(NAME, thread, sender, instant),
        "text": text,
        "speaker": contact(sender.strip(), me=options.me),
        "at": clock.local(instant),
        "episode": f"{NAME} {thread}",
        "source": "instagram" if "instagram" in str(document.folder).lower() else NAME,
        "metadata": {"title": title},
        "revise": True,
    }


def _decoded(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own, so that Zoë reads ZoÃ«."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text
