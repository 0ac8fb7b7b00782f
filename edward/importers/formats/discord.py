"""A Discord channel, as DiscordChatExporter writes it in JSON."""

from collections.abc import Iterator

from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Outcome, Reason, Record, attempt, contact
from edward.importers.identity import stable_id
from edward.importers.records import Fields, note_former_reading
from edward.importers.times import Clock

NAME = "discord"

# For these the exporter writes a sentence of its own. A kind that it has no name for is given by number.
_NOTICES = frozenset(
    {
        "RecipientAdd",
        "RecipientRemove",
        "Call",
        "ChannelNameChange",
        "ChannelIconChange",
        "ChannelPinnedMessage",
    }
    | {"GuildMemberJoin", "ThreadCreated", "PollResult", *map(str, range(1, 19))}
)


def recognises(document: Document, options: Options) -> bool:
    return {"guild.id", "channel.id", "messages"} <= document.shape


def read(document: Document, options: Options) -> Iterator[Item]:
    clock, fields = Clock(options), Fields(options)
    channel: Record = next(document.json_items("channel"), {})

    def events(message: Record) -> Outcome:
        found = _events(message, channel, clock, options)
        return note_former_reading(found, message, fields, document, clock)

    for number, message in enumerate(document.json_items("messages.item"), 1):
        yield from attempt(document.place("message", number), events, message)


def _events(message: Record, channel: Record, clock: Clock, options: Options) -> list[Event] | Reason:
    if message.get("type") in _NOTICES:
        return Reason.NOTICE
    author, text = message["author"], message.get("content") or ""
    speaker = contact(author.get("nickname"), author.get("name"), me=options.me)
    event = {
        "id": stable_id(NAME, message["id"]),
        "text": text,
        "speaker": speaker,
        "at": clock.local(message["timestamp"]),
        "episode": f"{NAME} {channel['id']}",
        "source": NAME,
        "metadata": {"title": channel.get("name")},
        "revise": True,
        "with_agent": author.get("isBot"),
    }
    # The export does not say who wrote a forwarded message.
    if forwarded := (message.get("forwardedMessage") or {}).get("content"):
        other = {"id": stable_id(NAME, message["id"], "forwarded"), "text": forwarded, "speaker": "someone"}
        return [event, event | other | {"metadata": {"title": channel.get("name"), "forwarded_by": speaker}}]
    if not text and any(map(message.get, ("attachments", "embeds", "stickers", "forwardedMessage"))):
        return Reason.MEDIA
    return [event]
