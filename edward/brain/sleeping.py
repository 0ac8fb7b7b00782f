"""Sleep, and the regions that it finds."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial

from edward.brain.background import tried_again_later
from edward.brain.change import Change
from edward.brain.lease import Lease
from edward.brain.mind import Mind
from edward.brain.reinforcing import Reinforcing
from edward.brain.requests import Name, Request
from edward.brain.sweeping import Sweep
from edward.errors import BadInput, NotFound, Unavailable
from edward.memory.specificity import specificity
from edward.model import Line
from edward.replies.concepts import RegionList, Slept
from edward.sleep.regions import Region, find_regions, inherit
from edward.store.graph import Runner

SLEEPERS_A_CHORE = 20
WORDS_SHOWN = 12


class Sleep(Request):
    dry_run: bool = False
    """Report what would change, and change nothing."""


class OneRegion(Request):
    region: Name
    """Its id or its name."""


class RenameRegion(OneRegion):
    name: Name


class Sleeping(Reinforcing):
    def sleep(self, request: Sleep) -> Slept:
        """Writes down fading, prunes, moves states, promotes what is often recalled, and finds regions."""
        mind = self.learned(request.mind)
        self.check_not_rebuilding(mind)
        sweep, lived, regions = Sweep(dry=request.dry_run), self.lived(mind), []
        if mind.exists:
            self.write_uses(mind)
            while not sweep.done:
                if self.closing.is_set():
                    raise Unavailable(
                        "Edward is stopping, so this sleep was cut short; the next one carries on."
                    )
                mind = self.existing(request.mind) if mind.retired else mind
                sweep = self.learner.leased(mind, partial(self._sweep, sweep, lived)) or sweep
            regions = self._find_regions(self.learned(request.mind), request.dry_run)
        changed = +sweep.changed
        return {
            "dry_run": request.dry_run,
            "synapses_faded": changed["faded"],
            "synapses_scaled_down": changed["scaled_down"],
            "synapses_pruned": changed["pruned"],
            "concepts_pruned": changed["orphans"],
            "concepts_moved": _moved("concept ", changed),
            "moments_moved": _moved("moment ", changed),
            "moments_promoted": changed["promoted"],
            "regions": sum(not region.deleted for region in regions),
            "pending": mind.pending,
            "revision": mind.head.revision,
        }

    def regions(self, request: Request) -> RegionList:
        """The communities of Concepts that the last sleep found, the largest first."""
        mind = self.minds.get(request.mind)
        return {
            "regions": [
                {
                    "id": region.id,
                    "name": region.name,
                    "named": region.given_name is not None,
                    "size": len(region.words),
                    "words": region.words[:WORDS_SHOWN],
                }
                for region in read_regions(self.graph, mind)
                if not region.deleted
            ],
            "revision": mind.head.revision,
        }

    def rename_region(self, request: RenameRegion) -> RegionList:
        """Names a region. The name passes to its successor at each sleep."""
        return self._edit_region(request, lambda region: replace(region, given_name=request.name))

    def delete_region(self, request: OneRegion) -> RegionList:
        """Takes a region off the list for good. Its Concepts and lines stay."""
        return self._edit_region(request, lambda region: replace(region, given_name=None, deleted=True))

    def chores(self) -> list[Callable[[], None]]:
        return [*super().chores(), self.sleep_when_due]

    def sleep_when_due(self) -> None:
        if hours := self.settings.SLEEP_EVERY_HOURS:
            for row in self.graph.run(
                "sleep/due", before=self.clock() - hours * 3600, limit=SLEEPERS_A_CHORE
            ):
                with tried_again_later("Sleep"):
                    self.sleep(Sleep(mind=row["name"]))

    def on_drop(self, change: Change, lines: Sequence[Line]) -> None:
        super().on_drop(change, lines)
        concepts = change.mind.concepts
        if gone := {word for word in change.vanished if not concepts.rows(word)}:
            regions = read_regions(change.transaction, change.mind)
            left = (
                replace(region, words=[word for word in region.words if word not in gone])
                for region in regions
            )
            _save(change.transaction, change.mind, [region for region in left if region.words])

    def _sweep(self, sweep: Sweep, lived: float, mind: Mind, lease: Lease) -> Sweep:
        return sweep.step(mind, lease, lived, self.settings)

    def _find_regions(self, mind: Mind, dry: bool) -> list[Region]:
        def tells(name: str) -> float:
            with mind.lock:
                return specificity(name, mind.concepts, mind.timeline)

        with mind.lock:
            concepts = dict(mind.concepts.by_name)
        found = find_regions(concepts, tells)

        def save(mind: Mind, lease: Lease) -> list[Region]:
            # A line may have been forgotten while the regions were being found.
            known = mind.concepts.by_name
            left = [
                replace(region, words=[word for word in region.words if word in known]) for region in found
            ]
            regions = inherit(
                [region for region in left if region.words], read_regions(lease.transaction, mind)
            )
            if not dry:
                _save(lease.transaction, mind, regions)
                lease.run("sleep/slept", now=self.clock())
                lease.advance()
            return regions

        return self.learner.leased(mind, save) or []

    def _edit_region(self, request: OneRegion, edit: Callable[[Region], Region]) -> RegionList:
        def work(change: Change) -> None:
            regions, wanted = read_regions(change.transaction, change.mind), request.region.casefold()
            named = [one for one in regions if not one.deleted and wanted in (one.id, one.name.casefold())]
            if not named:
                raise NotFound(f"There is no region {request.region!r}; `edward regions` lists them.")
            if len(named) > 1:
                raise BadInput(f"Several regions are named {request.region!r}; give the id of one.")
            _save(change.transaction, change.mind, [edit(one) if one in named else one for one in regions])

        self.change(request.mind, work)
        return self.regions(request)


def read_regions(runner: Runner, mind: Mind) -> list[Region]:
    return [Region(*row) for row in runner.run("regions/list", mind=mind.uid)]


def _save(runner: Runner, mind: Mind, regions: list[Region]) -> None:
    runner.run("regions/save", mind=mind.uid, regions=[asdict(one) | {"name": one.name} for one in regions])


def _moved(kind: str, changed: dict[str, int]) -> dict[str, int]:
    return {name.removeprefix(kind): count for name, count in changed.items() if name.startswith(kind)}
