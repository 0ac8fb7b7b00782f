"""Times each importer's reading, on the same lines written in each format. Storing costs the same for all."""

import csv
import json
import os
import re
import shutil
from collections.abc import Callable
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from benchmarks.corpus import Event, chat_lines
from benchmarks.rig import Rig, print_table

Lines = list[Event]


def _talks(lines: Lines) -> list[tuple[str, Lines]]:
    return [(episode, list(talk)) for episode, talk in groupby(lines, key=lambda line: line["episode"])]


def _time(line: Event) -> datetime:
    return datetime.fromisoformat(line["at"])


def _role(line: Event, user: str = "user") -> str:
    return "assistant" if line["speaker"] == "assistant" else user


def _rows(records: Any) -> str:
    return "".join(f"{json.dumps(record)}\n" for record in records)


def chatgpt(lines: Lines) -> str:
    def node(line: Event, parent: Event | None) -> Any:
        message = {"id": line["id"], "author": {"role": _role(line)}, "create_time": _time(line).timestamp()}
        content = {"content_type": "text", "parts": [line["text"]]}
        return {
            "id": line["id"],
            "parent": parent and parent["id"],
            "message": message | {"content": content},
        }

    def talk(episode: str, said: Lines) -> Any:
        mapping = {line["id"]: node(line, parent) for line, parent in zip(said, [None, *said], strict=False)}
        return {"id": episode, "mapping": mapping, "current_node": said[-1]["id"]}

    return json.dumps([talk(*one) for one in _talks(lines)])


def claude_ai(lines: Lines) -> str:
    def message(line: Event) -> Any:
        return {
            "uuid": line["id"],
            "sender": _role(line, "human"),
            "created_at": line["at"],
            "text": line["text"],
        }

    return json.dumps(
        [{"uuid": name, "chat_messages": list(map(message, said))} for name, said in _talks(lines)]
    )


def claude_code(lines: Lines) -> str:
    return _rows(
        {
            "type": _role(line),
            "uuid": line["id"],
            "sessionId": line["episode"],
            "timestamp": line["at"],
            "cwd": "/",
        }
        | {"message": {"id": line["id"], "role": _role(line), "content": line["text"]}}
        for line in lines
    )


def whatsapp(lines: Lines) -> str:
    return "".join(f"{_time(line):%Y-%m-%d, %H:%M} - {line['speaker']}: {line['text']}\n" for line in lines)


def telegram(lines: Lines) -> str:
    messages = [
        {"id": int(line["id"]), "type": "message", "date_unixtime": str(int(_time(line).timestamp()))}
        | {"date": line["at"][:19], "from": line["speaker"], "from_id": line["speaker"], "text": line["text"]}
        for line in lines
    ]
    return json.dumps({"name": "chat", "type": "personal_chat", "id": 1, "messages": messages})


def day_one(lines: Lines) -> str:
    entries = [{"uuid": line["id"], "creationDate": line["at"], "text": line["text"]} for line in lines]
    return json.dumps({"metadata": {"version": "1.0"}, "entries": entries})


def jrnl(lines: Lines) -> str:
    return "".join(f"[{_time(line):%Y-%m-%d %H:%M}] {line['text']}\n\n" for line in lines)


def mcp_memory(lines: Lines) -> str:
    return _rows(
        {
            "type": "entity",
            "name": name,
            "entityType": "talk",
            "observations": [line["text"] for line in said],
        }
        for name, said in _talks(lines)
    )


def mem0(lines: Lines) -> str:
    results = [
        {"id": line["id"], "memory": line["text"], "created_at": line["at"], "user_id": "me"}
        for line in lines
    ]
    return json.dumps({"results": results})


def plain_text(lines: Lines) -> str:
    return "".join(
        f"{_time(said[0]):%d %B %Y}\n\n" + "".join(f"{line['text']}\n\n" for line in said)
        for _, said in _talks(lines)
    )


def write_csv(lines: Lines, path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)


def write_notes(lines: Lines, path: Path) -> None:
    path.mkdir()
    for line in lines:
        (path / f"{line['id']}.md").write_text(f"---\ndate: {line['at']}\n---\n{line['text']}\n")


def _as_file(text_of: Callable[[Lines], str]) -> Callable[[Lines, Path], object]:
    return lambda lines, path: path.write_text(text_of(lines))


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--size", "sizes", multiple=True, default=[5000, 100_000], show_default=True)
def main(data: Path, folder: Path, sizes: tuple[int, ...]) -> None:
    sizes = tuple(dict.fromkeys(sizes))
    texts = (chatgpt, claude_ai, claude_code, whatsapp, telegram, day_one, jrnl, mcp_memory, mem0, plain_text)
    writers = {text_of.__name__: _as_file(text_of) for text_of in texts}
    writers |= {"json_lines": _as_file(_rows), "csv": write_csv, "markdown": write_notes}
    rig, lines = Rig(folder / "formats"), chat_lines(data, max(sizes))
    # A row of a line's text must not pass for a heading or a header.
    lines = [line | {"text": re.sub(r"\s+", " ", line["text"])} for line in lines]

    def read(name: str, size: int) -> str:
        writers[name](lines[:size], path := rig.folder / f"{name}-{size}")
        before = sum(os.times()[2:4])
        report = json.loads(rig.run("import", path, "--dry-run", "--json"))
        return f"{sum(os.times()[2:4]) - before:.1f} s of CPU, {report['found']:,} found"

    print_table(
        ["Format", *(f"{size:,} lines" for size in sizes)],
        ([name, *(read(name, size) for size in sizes)] for name in writers),
    )
    shutil.rmtree(rig.folder)


if __name__ == "__main__":
    main()
