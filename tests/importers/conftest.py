import json
from types import SimpleNamespace

import pytest

from edward.importers.entries import Entry, LeftOut, Note, Options, Problem
from edward.importers.files import Files
from edward.importers.times import zone_named


@pytest.fixture
def read_paths():
    def read(*paths, timezone="UTC", **options):
        files = Files(Options(zone_named(timezone), **options))
        files.add(paths)
        items = list(files.read())
        files.close()
        events = [item.event for item in items if isinstance(item, Entry)]
        return SimpleNamespace(
            events=events,
            **{plural: [event.get(key) for event in events] for plural, key in _COLUMNS.items()},
            problems=[item for item in items if isinstance(item, Problem)],
            left_out=[item.reason for item in items if isinstance(item, LeftOut)],
            notes=[item.text for item in items if isinstance(item, Note)],
            formats=list(files.formats),
        )

    return read


_COLUMNS = {"texts": "text", "times": "at", "speakers": "speaker", "ids": "id"}


@pytest.fixture
def read(tmp_path, read_paths):
    """Writes a file (a tuple as JSON Lines, a list or dict as JSON) and reads it."""

    def write_and_read(content, name="export", **options):
        if isinstance(content, tuple):
            content = "\n".join(map(json.dumps, content))
        elif isinstance(content, list | dict):
            content = json.dumps(content, indent=1)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_paths(path, **options)

    return write_and_read
