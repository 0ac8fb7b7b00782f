"""Where the servers of a home live.

`neo4j/current` names the store in use. Another can be filled beside it, and replacing that one file swaps it
in: a crash leaves the old store or the new.
"""

from pathlib import Path

from edward.home import Home
from edward.runtime.child import Child

FIRST_STORE = "store-1"


def store_folder(home: Home) -> Path:
    pointer = home.path / "neo4j" / "current"
    return pointer.with_name(pointer.read_text().strip() if pointer.exists() else FIRST_STORE)


def redis_folder(home: Home) -> Path:
    return home.path / "redis"


def stop_strays(home: Home, wanted: tuple[Path, ...] = ()) -> bool:
    """End the servers that a killed daemon left, but for those in the `wanted` folders. False if none ran."""
    folders = (*home.path.glob("neo4j/store-*"), redis_folder(home))
    strays = [child for folder in folders if folder not in wanted and (child := Child(folder)).pid]
    for child in strays:
        child.stop()
    return bool(strays)
