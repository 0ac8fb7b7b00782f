"""Where the servers of a home live, and how one Neo4j store takes the place of another."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import psutil

from edward.home import Home
from edward.runtime.child import Child


def store_folder(home: Home) -> Path:
    return home.path / "neo4j" / "store"


def spare_folder(home: Home) -> Path:
    """Where a new store is filled."""
    return home.path / "neo4j" / "spare"


def set_aside_folder(home: Home) -> Path:
    """Where `edward restore` moves a damaged store."""
    return home.path / "set-aside"


def redis_folder(home: Home) -> Path:
    return home.path / "redis"


def llama_folder(home: Home) -> Path:
    return home.path / "llama"


def swap_stores(home: Home) -> None:
    """Both servers must be stopped. The first rename decides: after a crash, `tidy_stores` does the rest."""
    store_folder(home).rename(_old_folder(home))
    tidy_stores(home)


def tidy_stores(home: Home) -> None:
    """Finish a swap that was decided, and delete whichever store is left over."""
    store, spare, old = store_folder(home), spare_folder(home), _old_folder(home)
    if old.exists() and spare.exists():
        spare.rename(store)
    if old.exists() and store.exists():
        # A power cut must not undo the renames once the old store is gone.
        parent = os.open(store.parent, os.O_RDONLY)
        os.fsync(parent)
        os.close(parent)
        shutil.rmtree(old)
    if spare.exists():
        Child(spare).kill()
        shutil.rmtree(spare)


def stop_strays(home: Home, wanted: tuple[Path, ...] = ()) -> bool:
    """End the servers that a killed daemon left, but for those in the `wanted` folders. False if none ran."""
    folders = (store_folder(home), spare_folder(home), redis_folder(home), llama_folder(home))
    strays = [child for folder in folders if folder not in wanted and (child := Child(folder)).pid]
    for child in strays:
        child.stop()
    return bool(strays)


def kill_storeless_neo4j(home: Home) -> None:
    """Ends a Neo4j whose folder was deleted, and with it the record of its pid."""
    argument = f"--home-dir={store_folder(home)}"
    for process in psutil.process_iter(["cmdline"]):
        with suppress(psutil.Error):
            # One that still has a folder belongs to a home that was moved.
            if argument in (process.info["cmdline"] or ()) and not Path(process.cwd(), "data").exists():
                process.kill()


def _old_folder(home: Home) -> Path:
    return home.path / "neo4j" / "old"
