"""Upgrades a home that an earlier release wrote, under steady writes and recalls, and checks every line."""

import subprocess
import time
from pathlib import Path

import click

from benchmarks.corpus import chat_lines
from benchmarks.rig import Rig, print_table, seconds


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("earlier", type=click.Path(exists=True, path_type=Path))
@click.option("--lines", "size", default=5000, show_default=True)
def main(data: Path, folder: Path, earlier: Path, size: int) -> None:
    """EARLIER is the `edward` command of that release. This one takes over from its running daemon."""
    rig, lines = Rig(folder / f"upgrade {time.time_ns()}"), chat_lines(data, size)
    texts, recalls = {line["id"]: line["text"] for line in lines}, []
    try:
        subprocess.run([earlier, "import", rig.file_of(lines)], env=rig.environment, check=True)
        began = time.perf_counter()
        unread = rig.get("/status")["unread"]
        while (status := rig.get("/status"))["unread"] or (status["pending"] > 1):
            written = {"id": f"live {len(recalls)}", "text": f"Walked {len(recalls)} steps before it rained"}
            rig.post("/capture", events=[written])
            texts[written["id"]], old = written["text"], lines[len(recalls) * 7 % size]["text"]
            recalls.append(seconds(lambda old=old: found(rig, old)))
            time.sleep(0.2)
        took = time.perf_counter() - began
        pages = (rig.get("/lines", limit=1000, offset=start) for start in range(0, len(texts) + 1, 1000))
        stored = {line["id"]: line["text"] for page in pages for line in page["lines"]}
        broken = rig.get("/invariants")["broken"]
    finally:
        rig.run("stop")
    print_table(
        [
            "Lines",
            "Unread at first",
            "Until derived and learned, s",
            "Writes meanwhile",
            "Longest recall, ms",
        ],
        [[size, unread, took, len(recalls), 1000 * max(recalls)]],
    )
    if stored != texts or broken:
        raise SystemExit(f"{len(stored.items() ^ texts.items())} lines differ; broken: {broken}")


def found(rig: Rig, text: str) -> None:
    if text not in [node["text"] for node in rig.post("/recall", query=text[:20_000])["nodes"]]:
        raise SystemExit("A line was not found by its own text during the upgrade.")


if __name__ == "__main__":
    main()
