"""Commits a prepared batch: its Lines, their Moments and the mind's head."""

from typing import Any

from edward.config import Settings
from edward.ingest.pipeline import Ingest
from edward.memory.timeline import Summary
from edward.store.graph import Runner
from edward.store.rows import head_properties, line_row

MOVED_BY_A_LINE = ("revision", "seq", "lived", "lived_at", "mood", "mood_at")


def merges_moments(ingest: Ingest) -> bool:
    """Whether committing takes two statements, and so a transaction."""
    return any(len(joining.merges) > 1 for joining in ingest.joinings)


def commit(runner: Runner, ingest: Ingest, revision: int, settings: Settings) -> bool:
    """Stores nothing, and returns False, unless the mind is still at `revision`."""
    uid, moments, merges = ingest.head.uid, [], []
    for joining in ingest.joinings:
        was = joining.merges[0].id if joining.merges else joining.summary.id
        merges += [{"kept": was, "gone": merged.id} for merged in joining.merges[1:]]
        row = moment_row(joining.summary, was, settings)
        bundles = (ingest.heard[line.id].bundle for line in reversed(joining.lines))
        # A line that calls nothing to mind, such as "ok", leaves the context as it was.
        if bundle := next((bundle for bundle in bundles if bundle.seeds), None):
            row["summary"] |= bundle.context()
        moments.append(row | {"lines": [line_row(line) for line in joining.lines]})
    if merges:
        runner.run("moments/absorb", mind=uid, merges=merges)
    head = {name: value for name, value in head_properties(ingest.head).items() if name in MOVED_BY_A_LINE}
    return bool(
        runner.run("lines/keep", mind=uid, revision=revision, head=head, batch={"moments": moments})[0][0]
    )


def moment_row(summary: Summary, was: str, settings: Settings) -> dict[str, Any]:
    """A Moment as the statements take it. `was` is the id of the node that it is written to."""
    return {
        "was": was,
        "start": summary.start.isoformat(),
        "end": summary.end.isoformat(),
        "memory": summary.is_memory(settings),
        "summary": {
            "id": summary.id,
            "stream": summary.stream,
            "lines": summary.lines,
            "salience": summary.salience,
            "lived": summary.lived,
            "pinned": summary.pinned,
            **summary.vad._asdict(),
        },
    }
