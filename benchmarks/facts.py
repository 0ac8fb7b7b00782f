"""Imports natural diaries and chats, and times how long it takes until a model has read them all."""

import time
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks.rig import print_table, running, seconds
from edward.evaluation.haystacks import read_haystacks

MEMORIES = Path(__file__).parents[1] / "fitting" / "memories"


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--lines", "size", default=5000, show_default=True)
def main(folder: Path, size: int) -> None:
    """The models should be there already: run `edward models` first."""
    said = [line for one in read_haystacks(MEMORIES) if one.language == "en" for line in one.messages]
    lines = [line | {"id": str(number)} for number, line in enumerate(islice(cycle(said), size))]
    with running(folder / f"facts {time.time_ns()}") as rig:
        processes = rig.processes().values()

        def spent() -> float:
            return sum(sum(process.cpu_times()[:2]) for process in processes)

        def wait_until_read() -> None:
            while (status := rig.get("/status"))["unread"] or status["pending"]:
                time.sleep(0.5)

        before, file = spent(), rig.file_of(lines)
        stored = seconds(lambda: rig.run("import", file))
        row = [size, stored, stored + seconds(wait_until_read), spent() - before]
    print_table(
        ["Lines", "Until stored, s", "Until read and learned, s", "CPU of all three servers, s"], [row]
    )


if __name__ == "__main__":
    main()
