"""What a coding agent is told, when made-up sessions are played through the hook and then a new one opens.

    python benchmarks/hook.py [--part fit] [--crowd DATA/longmemeval.jsonl.xz]

It uses the daemon of EDWARD_HOME, in minds of its own, which it deletes. Each file of `sessions/` is one
person's mind. A turn counts as given only if the context holds its words.
"""

import argparse
import json
import random
import re
import secrets
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from edward import Edward
from edward.agents import hook
from edward.evaluation.haystacks import read_haystacks
from edward.home import Home

SESSIONS = Path(__file__).with_name("sessions")
CROWD_TURNS = 1000
CROWD_SESSION_TURNS = 10
Session = dict[str, Any]


def people(part: str) -> list[dict[str, Any]]:
    return [yaml.safe_load(file.read_text("utf-8")) for file in sorted((SESSIONS / part).glob("*.yaml"))]


def code_talk(path: Path) -> list[dict[str, str]]:
    exchanges = {
        asked["text"]: reply["text"]
        for haystack in read_haystacks(path)
        for asked, reply in pairwise(haystack.messages)
        if reply["speaker"] == "assistant" and re.search(r"```|\bfunction\(|\bSQL\b|\bAPI\b", reply["text"])
    }
    return [
        {"speaker": speaker, "text": text}
        for exchange in exchanges.items()
        if exchange[0].strip()
        for speaker, text in zip(("user", "assistant"), exchange, strict=True)
    ]


def crowded(
    person: dict[str, Any], others: list[dict[str, Any]], talk: list[dict[str, str]]
) -> list[Session]:
    """A person's sessions among the other people's and LongMemEval's, all in this person's projects.

    The other people's sessions hold real decisions and rules, which compete for room. Each project still
    ends with its own last session.
    """
    crowd = [session["turns"] for other in others for session in other["sessions"]]
    talk = talk[: CROWD_TURNS - sum(map(len, crowd))]
    crowd += [talk[start : start + CROWD_SESSION_TURNS] for start in range(0, len(talk), CROWD_SESSION_TURNS)]
    last = {session["project"]: place for place, session in enumerate(person["sessions"])}
    placed, chance = list(enumerate(person["sessions"])), random.Random(0)
    for turns in crowd:
        project = chance.choice(sorted(last))
        placed.append((chance.uniform(-1, last[project]), {"project": project, "turns": turns}))
    return [session for _, session in sorted(placed, key=lambda pair: pair[0])]


def runs(text: str, length: int) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return set(zip(*(words[start:] for start in range(length)), strict=False))


def gives(context: str, text: str) -> bool:
    """Whether it holds at least half of a turn."""
    wanted = runs(text, 3)
    return bool(wanted) and 2 * len(wanted & runs(context, 3)) >= len(wanted)


def score(
    person: dict[str, Any], prompt: dict[str, Any], start: str, added: str
) -> Iterator[tuple[str, bool]]:
    """`start` is what opened the session, and `added` came with the prompt."""
    texts = {turn["id"]: turn["text"] for session in person["sessions"] for turn in session["turns"]}
    context = f"{start}\n{added}"
    right = any(gives(context, texts[id_]) for id_ in prompt["needs"])
    if not prompt["needs"]:
        yield "speaks on an unrelated prompt", bool(added)
        return
    yield "the right memory is in the context", right
    if "reversed" in prompt:
        # Five words in a row are enough to count against it.
        stale = any(runs(texts[id_], 5) & runs(context, 5) for id_ in prompt["reversed"])
        yield "a reversed decision is given without its reversal", stale and not right
        yield "a reversed decision is given with its reversal", stale and right


class Agent:
    """Sends the events that Claude Code would, and writes its transcript."""

    def __init__(self, mind: str, folder: Path, project: str) -> None:
        self._mind, self.session, self._cwd = mind, secrets.token_hex(8), f"/code/{project}"
        self._transcript = folder / f"{self.session}.jsonl"

    def start(self) -> str:
        return self._send("SessionStart", source="startup")

    def say(self, turn: dict[str, Any]) -> str:
        if turn["speaker"] == "user":
            self._record("user", turn["text"])
            return self._send("UserPromptSubmit", prompt=turn["text"])
        for file in turn.get("files", []):
            edit = {
                "type": "tool_use",
                "id": file,
                "name": "Edit",
                "input": {"file_path": f"{self._cwd}/{file}"},
            }
            self._record("assistant", [edit])
        return self._send("Stop", last_assistant_message=turn["text"])

    def _record(self, role: str, content: object) -> None:
        with self._transcript.open("a") as file:
            print(json.dumps({"type": role, "message": {"role": role, "content": content}}), file=file)

    def _send(self, event: str, **fields: str) -> str:
        given = {"hook_event_name": event, "session_id": self.session, "cwd": self._cwd, **fields}
        said: list[str] = []
        payload = json.dumps(given | {"transcript_path": str(self._transcript)}).encode()
        hook.Hook(Home.from_env(), self._mind, payload).run(said.append)
        return json.loads(said[0])["hookSpecificOutput"]["additionalContext"] if said else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=["held_out", "fit"], default="held_out")
    parser.add_argument("--crowd", type=Path, help="LongMemEval, to add 1,000 other turns to each mind")
    arguments = parser.parse_args()
    everyone, talk = people(arguments.part), code_talk(arguments.crowd) if arguments.crowd else []
    hook.REPLY_SECONDS = 120  # A busy machine must not cost a prompt its memory.
    rows: defaultdict[str, list[bool]] = defaultdict(list)
    times: defaultdict[str, list[float]] = defaultdict(list)
    for person in everyone:
        others = [other for other in everyone if other is not person]
        mind = Edward(f"hook-{secrets.token_hex(4)}")
        mind.status()
        with tempfile.TemporaryDirectory() as folder:
            try:
                for session in crowded(person, others, talk) if talk else person["sessions"]:
                    agent = Agent(mind.mind, Path(folder), session["project"])
                    for turn in session["turns"]:
                        agent.say(turn)
                for prompt in person["prompts"]:
                    agent, began = Agent(mind.mind, Path(folder), prompt["project"]), time.perf_counter()
                    start, started = agent.start(), time.perf_counter()
                    added = agent.say({"speaker": "user", "text": prompt["text"]})
                    times["start"].append(started - began)
                    times["prompt"].append(time.perf_counter() - started)
                    for row, outcome in score(person, prompt, start, added):
                        rows[row].append(outcome)
                    # No prompt may see another.
                    mind.forget([mind.lines(limit=1)["lines"][0]["id"]])
            finally:
                mind.call("POST", "/minds/delete")
    for row, outcomes in rows.items():
        print(f"{row:52}{sum(outcomes):4} of {len(outcomes):<4}{statistics.mean(outcomes):6.2f}")
    for event, seconds in times.items():
        print(f"{f'median ms at a {event}, in a running process':52}{1000 * statistics.median(seconds):4.0f}")


if __name__ == "__main__":
    main()
