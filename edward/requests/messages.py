"""A chat message, in the form that language models' APIs use, as an event."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

from edward.model import ASSISTANT, USER
from edward.requests.events import Event

_SPEAKERS = {"user": USER, "human": USER, "assistant": ASSISTANT, "ai": ASSISTANT, "model": ASSISTANT}
_NOT_SAID = ("system", "developer", "tool", "function")


class Message(BaseModel):
    """It may also have an event's fields, such as `episode`. Others, such as `tool_calls`, are dropped."""

    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)
    role: str
    """`user` or `assistant`. A system's or a tool's message is skipped."""
    content: str | list[dict[str, Any] | str] | None = None
    """Of a list of parts, the text is kept. A message with none is skipped."""


def _as_event(given: Any) -> Any:
    if not isinstance(given, dict) or "role" not in given or "text" in given:
        return given
    message = Message.model_validate(given)
    if (role := message.role.lower()) not in (*_SPEAKERS, *_NOT_SAID):
        raise ValueError("has a role that is none of user, assistant, system, developer and tool")
    parts = message.content if isinstance(message.content, list) else [message.content or ""]
    text = "\n".join(filter(None, map(_text_of, parts)))
    if role in _NOT_SAID or not text.strip():
        return Event.model_construct(text="")
    own = {name: value for name, value in given.items() if name in Event.model_fields}
    return {"speaker": _SPEAKERS[role]} | own | {"text": text}


def _text_of(part: dict[str, Any] | str) -> str:
    if isinstance(part, str):
        return part
    is_text = part.get("type") in (None, "text", "input_text", "output_text")
    return text if is_text and isinstance(text := part.get("text"), str) else ""


EventOrMessage = Annotated[Event, BeforeValidator(_as_event, json_schema_input_type=Event | Message)]
"""A message in which nobody says anything becomes an event with no text, which is not stored."""
