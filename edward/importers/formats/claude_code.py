"""A Claude Code transcript."""

import re
from collections.abc import Iterator

from edward.importers import former
from edward.importers.changed_files import ChangedFiles
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Reason, Record
from edward.importers.identity import stable_id
from edward.importers.masking import mask_secrets
from edward.importers.projects import project_of
from edward.importers.records import text_of_blocks
from edward.importers.times import Clock
from edward.importers.turns import (
    SOURCE,
    clean_turn,
    files_metadata,
    relayed,
    turn_id,
    without_markup,
    without_slash_word,
)
from edward.model import ASSISTANT, USER
from edward.quoting import without_blocks

NAME = SOURCE

_NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_STATUS = re.compile(r'\{\s*"type"\s*:.*\}', re.DOTALL)  # such as a teammate's notice that it is idle


def recognises(document: Document, options: Options) -> bool:
    shape = document.shape
    return (
        bool(shape & {"parentUuid", "leafUuid", "isSnapshotUpdate"})
        or {"sessionId", "type", "message.role"} <= shape
        or {"sessionId", "type", "operation"} <= shape
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    clock, changed = Clock(options), ChangedFiles()
    projects: dict[str, str] = {}

    def events(record: Record) -> list[Event] | Reason:
        changed.take(record)
        return _events(record, document, clock, _project(record, projects), changed)

    return document.json_lines(events, growing=True)


def _project(record: Record, known: dict[str, str]) -> str | None:
    """Where the session began, as for its hooks. A record's `cwd` follows the agent's `cd`."""
    session = str(record.get("sessionId"))
    if session not in known and record.get("cwd"):
        known[session] = project_of(record["cwd"])
    return known.get(session)


def _events(
    record: Record, document: Document, clock: Clock, project: str | None, changed: ChangedFiles
) -> list[Event] | Reason:
    if not (said := _said(record)):
        return Reason.TOOL
    if record.get("uuid") and document.occurrences.count(record["uuid"]):
        return Reason.REPEAT
    role, text = said[0], text_of_blocks(said[1])
    # A fork copies its parent's turns, which keep the ids that they had there.
    fork = record.get("forkedFrom")
    session = (fork if isinstance(fork, dict) else record)["sessionId"]
    events: list[Event] = []
    counts: dict[str, int] = {}
    for speaker, words in _turns(record, role, text):
        first = turn_id(session, speaker, words)
        counts[first] = occurrence = document.occurrences.count(first)
        events.append(
            {
                "id": turn_id(session, speaker, words, occurrence) if occurrence else first,
                "text": words,
                "speaker": speaker,
                "at": clock.local(record.get("timestamp")),
                "episode": session,
                "project": project,
                "source": SOURCE,
                "masked": True,
            }
        )
        if speaker == ASSISTANT and (files := changed.names(project or "")):
            events[-1]["metadata"] = files_metadata(files)
    if not events:
        return Reason.TOOL
    stored = without_slash_word(without_markup(text)) if role == USER else without_blocks(text)
    stored = former.masked(stored.strip())
    if (role, stored) != (events[0]["speaker"], events[0]["text"]):
        parts = (session, role, *stored.split())
        first = stable_id(SOURCE, *parts, 0)
        occurrence = counts[first] if first in counts else document.occurrences.count(first)
        former.was(events[0], stable_id(SOURCE, *parts, occurrence), stored)
    return events


def _turns(record: Record, role: str, text: str) -> list[tuple[str, str]]:
    """Who said what. Only what a person typed at the prompt is the user's."""
    turns = [(role, clean_turn(text, role))]
    if role == USER:
        origin = record.get("origin") or (record.get("attachment") or {}).get("origin") or {}
        kind = (origin.get("kind") if isinstance(origin, dict) else origin) or "human"
        others = [(speaker, mask_secrets(words)) for speaker, words in relayed(without_markup(text))]
        if kind not in ("human", USER):
            turns = [] if others else [("channel" if kind == "channel" else "agent", turns[0][1])]
        turns += [(speaker, words) for speaker, words in others if not _STATUS.fullmatch(words)]
    return [(speaker, words) for speaker, words in turns if words]


def _said(record: Record) -> tuple[str, object] | None:
    if any(map(record.get, _NOT_SAID)):
        return None
    if record.get("type") in (USER, ASSISTANT):
        message = record["message"]
        return None if message.get("model") == "<synthetic>" else (record["type"], message["content"])
    attachment = record.get("attachment") or {}
    if attachment.get("type") == "queued_command" and attachment.get("commandMode", "prompt") == "prompt":
        return USER, attachment["prompt"]
    return None
