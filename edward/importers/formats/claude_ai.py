"""Claude.ai's `conversations.json`."""

from collections.abc import Iterator

from edward.errors import BadInput
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Problem, Record, attempt, reason_for
from edward.importers.identity import stable_id
from edward.importers.masking import mask_secrets
from edward.importers.records import text_of_blocks
from edward.importers.times import Clock
from edward.model import ASSISTANT, USER

NAME = "claude-ai"

_SPEAKERS = {"human": USER, "assistant": ASSISTANT}


def recognises(document: Document, options: Options) -> bool:
    return bool(document.shape & {"item.chat_messages", "chat_messages"})


def read(document: Document, options: Options) -> Iterator[Item]:
    clock = Clock(options)
    path = "" if "chat_messages" in document.shape else "item"
    for number, conversation in enumerate(document.json_items(path), 1):
        place = document.place("conversation", number)
        try:
            for index, message in enumerate(conversation.get("chat_messages") or (), 1):
                yield from attempt(f"{place}, message {index}", _event, conversation, message, clock)
        except (TypeError, AttributeError) as error:
            yield Problem(place, reason_for(error))


def _event(conversation: Record, message: Record, clock: Clock) -> Event | None:
    if message["sender"] not in _SPEAKERS:
        raise BadInput("The sender is neither `human` nor `assistant`.")
    # The flat text also holds reasoning and placeholders.
    text = text_of_blocks(message.get("content") or message.get("text") or "", "\n\n")
    return {
        "id": stable_id(NAME, conversation["uuid"], message["uuid"]),
        "text": mask_secrets(text.strip()),
        "speaker": _SPEAKERS[message["sender"]],
        "at": clock.local(message.get("created_at") or conversation.get("created_at")),
        "episode": conversation["uuid"],
        "source": NAME,
        "metadata": {"title": conversation.get("name")},
        "revise": True,
    }
