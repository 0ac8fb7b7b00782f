"""A session for the OpenAI Agents SDK. Each item is a line, so that recall finds it from any session."""

import asyncio
import json
from collections.abc import Mapping
from itertools import islice
from typing import Any, cast

from agents import SessionSettings, TResponseInputItem
from agents.memory import SessionABC

from edward import limits
from edward.frameworks.paging import every_line
from edward.library.blocking import Edward
from edward.library.shapes import Event
from edward.model import ASSISTANT, USER
from edward.quoting import without_blocks
from edward.replies.lines import LineReply

PREFIX = "openai-agents:"
OTHER = "tool"  # the speaker of whatever is not a plain message
_SHELL_BYTES = limits.METADATA_BYTES // 2


class EdwardSession(SessionABC):
    def __init__(
        self, session_id: str, memory: Edward, session_settings: SessionSettings | None = None
    ) -> None:
        self.session_id, self.session_settings, self._memory = session_id, session_settings, memory
        self._source = PREFIX + session_id

    async def get_items(self, limit: int | None = None) -> list[TResponseInputItem]:
        if limit is None and self.session_settings:
            limit = self.session_settings.limit
        return [_item(line) for line in reversed(await self._latest(limit))]

    async def add_items(self, items: list[TResponseInputItem]) -> None:
        own: dict[str, Any] = {"episode": self.session_id, "source": self._source}
        events = [cast(Event, _event(item) | own) for item in items]
        for start in range(0, len(events), limits.BATCH_EVENTS):
            await asyncio.to_thread(self._memory.capture, events[start : start + limits.BATCH_EVENTS])

    async def pop_item(self) -> TResponseInputItem | None:
        for line in await self._latest(1):
            await asyncio.to_thread(self._memory.forget, [line["id"]])
            return _item(line)
        return None

    async def clear_session(self) -> None:
        """Forgets the session's lines, for good."""
        await asyncio.to_thread(self._memory.forget, source=self._source, confirm=True)

    async def _latest(self, limit: int | None) -> list[LineReply]:
        lines = islice(every_line(self._memory, source=self._source), limit and max(limit, 0))
        return await asyncio.to_thread(list, lines)


def _event(item: Mapping[str, Any]) -> dict[str, Any]:
    """A message's words are the line's text, and the rest is metadata. Any other item is kept as JSON."""
    content, shell = item.get("content"), dict(item)
    text = None
    if isinstance(content, str):
        text, shell["content"] = content, None
    elif isinstance(content, list) and len(content) == 1 and isinstance(content[0], dict):
        text, shell["content"] = content[0].get("text"), [content[0] | {"text": None}]
    is_plain = isinstance(text, str) and text.strip() and without_blocks(text) == text
    if item.get("role") in (USER, ASSISTANT) and is_plain and len(json.dumps(shell)) < _SHELL_BYTES:
        return {"text": text, "speaker": item["role"], "metadata": {"item": shell}}
    return {"text": json.dumps(item, ensure_ascii=False), "speaker": OTHER}


def _item(line: LineReply) -> TResponseInputItem:
    if not (shell := line["metadata"].get("item")):
        return cast(TResponseInputItem, json.loads(line["text"]))
    content = [shell["content"][0] | {"text": line["text"]}] if shell["content"] else line["text"]
    return cast(TResponseInputItem, shell | {"content": content})
