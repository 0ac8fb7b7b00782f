"""How often the hook speaks: on coding prompts that memory bears on, and on those that it does not.

    python benchmarks/hook.py [--part tune] [--crowd DATA/longmemeval.jsonl.xz]

It uses the daemon of EDWARD_HOME, in minds of its own, which it deletes.
"""

import argparse
import json
import re
import secrets
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from edward import Edward
from edward.client.connection import Connection
from edward.evaluation.haystacks import read_haystacks

CROWD_TURNS = 500
BEGAN = datetime(2025, 1, 1, tzinfo=UTC)


class Prompt(NamedTuple):
    kind: str
    text: str
    wanted: frozenset[str] = frozenset()  # the lines that bear on it


def sessions(part: str) -> dict[str, Any]:
    parts: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("hook_sessions.yaml").read_text("utf-8"))
    return dict(parts[part])


def crowd_of(path: Path) -> list[list[str]]:
    """Exchanges about code, as in a project that has had many sessions."""
    exchanges = {
        asked["text"]: reply["text"]
        for haystack in read_haystacks(path)
        for asked, reply in pairwise(haystack.messages)
        if reply["speaker"] == "assistant" and re.search(r"```|\bfunction\(|\bSQL\b|\bAPI\b", reply["text"])
    }
    return [[asked, reply] for asked, reply in exchanges.items() if asked.strip()][:CROWD_TURNS]


def memory(part: dict[str, Any], name: str, crowd: list[list[str]]) -> Iterator[dict[str, Any]]:
    project = part["projects"][name]
    for kind, text, _ in [*part["everywhere"], *project["notes"]]:
        yield {"id": text, "text": text, "kind": kind, "speaker": "assistant", "at": BEGAN.isoformat()}
    for day, (asked, reply, *_) in enumerate([*crowd, *part["chatter"], *project["turns"]]):
        for minute, (speaker, text) in enumerate([("user", asked), ("assistant", reply)]):
            at = (BEGAN + timedelta(days=day, minutes=minute)).isoformat()
            yield {
                "id": f"{day} {text[:400]}",
                "text": text,
                "speaker": speaker,
                "at": at,
                "episode": str(day),
            }


def prompts(part: dict[str, Any], name: str, events: list[dict[str, Any]]) -> Iterator[Prompt]:
    ids = {event["text"]: event["id"] for event in events}
    project = part["projects"][name]
    for _, text, later in [*part["everywhere"], *project["notes"]]:
        yield Prompt("related to a note", later, frozenset([ids[text]]))
    for _, reply, later in project["turns"]:
        yield Prompt("related to a turn", later, frozenset([ids[reply]]))
    yield from (Prompt("unrelated, general", text) for text in part["general"])
    yield from (Prompt("unrelated, same project", text) for text in project["unrelated"])
    for other in part["projects"].values():
        if other is not project:
            yield from (
                Prompt("unrelated, other project", row[-1]) for row in other["notes"] + other["turns"]
            )


def quoted_for(connection: Connection, mind: Edward, text: str) -> tuple[str, list[str]]:
    """What the hook adds to the first prompt of a session. A project of its own hides it from the others."""
    session = secrets.token_hex(8)
    turn = {"mind": mind.mind, "session": session, "project": session, "speaker": "user", "text": text}
    briefing = json.loads(b"".join(connection.stream("POST", "/hook/turn", turn)).splitlines()[0])
    return briefing["context"], briefing["ids"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=["report", "tune"], default="report")
    parser.add_argument("--crowd", type=Path, help="LongMemEval, whose exchanges about code crowd each mind")
    arguments = parser.parse_args()
    part, crowd = sessions(arguments.part), crowd_of(arguments.crowd) if arguments.crowd else []
    asked, spoke, right = Counter[str](), Counter[str](), Counter[str]()
    connection = Connection()
    for name in part["projects"]:
        mind, events = Edward(f"hook-{secrets.token_hex(4)}"), list(memory(part, name, crowd))
        try:
            for start in range(0, len(events), 200):
                mind.call("POST", "/capture", events=events[start : start + 200])
            for prompt in prompts(part, name, events):
                context, ids = quoted_for(connection, mind, prompt.text)
                for kind in (prompt.kind, "all related" if prompt.wanted else "all unrelated"):
                    asked[kind] += 1
                    spoke[kind] += bool(context)
                    right[kind] += not prompt.wanted.isdisjoint(ids)
        finally:
            mind.call("POST", "/minds/delete")
    print(f"{len(events):,} lines a mind\n{'prompts':26}{'asked':>6}{'spoke':>8}{'gave the line':>15}")
    for kind, count in sorted(asked.items()):
        found = "" if "unrelated" in kind else f"{right[kind] / count:.1%}"
        print(f"{kind:26}{count:6}{spoke[kind] / count:8.1%}{found:>15}")


if __name__ == "__main__":
    main()
