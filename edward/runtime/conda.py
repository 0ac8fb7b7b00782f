"""Install a program from conda-forge, with no conda on the machine."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

import rattler

from edward.runtime.programs import Program

PINNED_PLATFORM = "linux-64"
PINS = Path(__file__).with_name("programs.txt")


class _Reporter(rattler.InstallerReporter):
    def __init__(self, total: int, report: Callable[[float], None]) -> None:
        self._total, self._report = total, report
        self._received: dict[int, int] = {}

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._received[download_idx] = progress
        # The last hundredth is the unpacking.
        self._report(min(sum(self._received.values()) / self._total, 0.99))


def install(program: Program, folder: Path, mirror: str | None, report: Callable[[float], None]) -> None:
    """Fill `folder` anew. Rattler checks each package against the hash in its record."""
    shutil.rmtree(folder, ignore_errors=True)
    downloads = folder / "downloads"
    channel = rattler.Channel(mirror or "conda-forge")

    async def fill() -> None:
        if str(rattler.Subdir.current()) == PINNED_PLATFORM and program.libraries:
            records = _pinned(channel, (program.package, *program.libraries))
        else:
            records = await rattler.solve(
                [channel],
                [f"{program.package} {program.version.partition('.')[0]}.*"],
                gateway=rattler.Gateway(cache_dir=downloads),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
        size = sum(record.size or 1 for record in records)
        reporter = _Reporter(size, report)  # type: ignore[abstract]  # rattler's defaults do nothing
        await rattler.install(records, folder, cache_dir=downloads, reporter=reporter)

    asyncio.run(fill())
    shutil.rmtree(downloads)


def _pinned(channel: rattler.Channel, packages: tuple[str, ...]) -> list[rattler.RepoDataRecord]:
    records = []
    for line in PINS.read_text(encoding="utf-8").splitlines():
        file, size, sha256 = line.split()
        name, version, build = file.removesuffix(".conda").rsplit("-", 2)
        if name in packages:
            record = rattler.PackageRecord(
                name,
                version,
                rattler.BuildString(build),
                int(build.rpartition("_")[2]),
                PINNED_PLATFORM,
                sha256=bytes.fromhex(sha256),
                size=int(size),
            )
            url = f"{channel.base_url}{PINNED_PLATFORM}/{file}"
            records.append(rattler.RepoDataRecord(record, file, url, channel.base_url))
    return records
