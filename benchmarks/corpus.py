"""Real lines and questions for the benchmarks, from the data sets of `edward eval`. None comes twice."""

import json
import lzma
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from edward.language.words import sentences

Event = dict[str, Any]
START = datetime(2015, 1, 1, tzinfo=UTC)


def haystacks(data: Path, name: str) -> Iterator[Any]:
    with lzma.open(data / f"{name}.jsonl.xz") as file:
        yield from map(json.loads, file)


def chat_lines(data: Path, count: int) -> list[Event]:
    """LoCoMo's turns, then LongMemEval's: the user's by sentence, and the assistant's first paragraphs."""
    return _events(_chat(data), count)


def long_lines(data: Path, count: int) -> list[Event]:
    """LongMemEval's messages whole, about 1,000 characters each."""
    return _events(((message["text"], message) for message in _messages(data, "longmemeval")), count)


def questions(data: Path) -> list[str]:
    names = ("locomo", "longmemeval", "prefeval")
    asked = {one["question"] for name in names for hay in haystacks(data, name) for one in hay["questions"]}
    return random.Random(0).sample(sorted(asked), len(asked))


def _messages(data: Path, name: str) -> Iterator[Event]:
    for haystack in haystacks(data, name):
        for message in haystack["messages"]:
            yield message | {"episode": f"{haystack['id']} {message['episode']}"}


def _chat(data: Path) -> Iterator[tuple[str, Event]]:
    yield from ((message["text"], message) for message in _messages(data, "locomo"))
    for name in ("longmemeval", "prefeval"):
        for message in _messages(data, name):
            text = message["text"]
            for part in sentences(text)[:12] if message["speaker"] == "user" else text.split("\n\n")[:3]:
                yield part, message


def _events(parts: Iterator[tuple[str, Event]], count: int) -> list[Event]:
    """Each conversation gets an afternoon of its own, so that the lines make one history."""
    seen: dict[str, Event] = {}
    episodes: dict[str, int] = {}
    fresh = (part for part in parts if part[0].strip() and part[0] not in seen)
    for number, (text, message) in enumerate(islice(fresh, count)):
        episode = episodes.setdefault(message["episode"], len(episodes))
        at = START + timedelta(hours=episode * 12, seconds=number / 10)
        seen[text] = {
            "id": str(number),
            "text": text,
            "speaker": message["speaker"],
            "at": at.isoformat(),
            "episode": str(episode),
        }
    if len(seen) < count:
        raise SystemExit(f"The data has only {len(seen):,} different lines, and {count:,} are needed.")
    return list(seen.values())
