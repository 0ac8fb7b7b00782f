"""The folders around a file, on disk or in a zip. An export's layout says what each of its files is."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from pathlib import Path, PurePath
from typing import IO, Any, TypeVar
from zipfile import ZipFile, ZipInfo

T = TypeVar("T")


class Tree:
    """No folders: what surrounds an uploaded file."""

    def __init__(self) -> None:
        self._remembered: dict[Hashable, Any] = {}

    def names(self, folder: PurePath) -> Collection[str]:
        return ()

    def open(self, file: PurePath) -> IO[bytes]:
        raise FileNotFoundError(file)

    def once(self, work: Callable[["Tree", PurePath], T], folder: PurePath) -> T:
        """What `work` finds out about a folder, which all of the folder's files share."""
        key = work, str(folder)
        if key not in self._remembered:
            self._remembered[key] = work(self, folder)
        found: T = self._remembered[key]
        return found


class Disk(Tree):
    def names(self, folder: PurePath) -> Collection[str]:
        return self.once(_listing, folder)

    def open(self, file: PurePath) -> IO[bytes]:
        if not Path(file).is_file():  # Opening a pipe would wait for ever.
            raise FileNotFoundError(file)
        return Path(file).open("rb")


class Zip(Tree):
    """Its members are named as if the zip were a folder."""

    def __init__(self, archive: ZipFile, root: PurePath) -> None:
        super().__init__()
        self._archive = archive
        self.members: dict[PurePath, ZipInfo] = {
            root / member.filename.lstrip("/"): member
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.is_dir()
        }
        self._names: dict[PurePath, set[str]] = defaultdict(set)
        for path in self.members:
            while path != root and path.name not in self._names[path.parent]:
                self._names[path.parent].add(path.name)
                path = path.parent

    def names(self, folder: PurePath) -> Collection[str]:
        return self._names.get(folder, ())

    def open(self, file: PurePath) -> IO[bytes]:
        if file not in self.members or self.members[file].flag_bits & 1:
            raise FileNotFoundError(file)
        return self._archive.open(self.members[file])


def _listing(tree: Tree, folder: PurePath) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))  # noqa: PTH208 (only the names are wanted)
    except OSError:
        return frozenset()  # The walk reports a folder that it cannot read.
