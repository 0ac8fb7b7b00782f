"""Sleep, and the regions that it finds."""

from dataclasses import replace
from functools import partial

from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.engine.jobs import tried_again_later
from edward.engine.sleep import renew_regions, sweep_all
from edward.engine.uses import UseCounter
from edward.engine.view import View
from edward.errors import BadInput, NotFound, Unavailable
from edward.model import Region
from edward.replies.concepts import RegionList, Slept
from edward.requests.base import Read
from edward.requests.graph import DeleteRegion, ListRegions, RenameRegion, Sleep

SLEEPERS_A_CHORE = 20
WORDS_SHOWN = 12


class SleepService:
    def __init__(self, engine: Engine, uses: UseCounter) -> None:
        self._engine, self._uses = engine, uses

    def sleep(self, request: Sleep) -> Slept:
        engine, name = self._engine, request.mind
        with engine.read(name, learned=True) as view:
            if view.head.rebuilding:
                raise Unavailable(f"The mind {name!r} is being rebuilt; try again when that is done.")
        self._uses.write(name)
        changed = sweep_all(engine, name, request.dry_run)
        regions = renew_regions(engine, name, request.dry_run)
        with engine.read(name) as view:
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
                "pending": view.pending,
                "revision": view.head.revision,
            }

    def sleep_when_due(self) -> None:
        if hours := self._engine.settings.SLEEP_EVERY_HOURS:
            before = self._engine.clock() - hours * 3600
            for name in self._engine.catalogue.awake_since(before, SLEEPERS_A_CHORE):
                with tried_again_later("Sleep"):
                    self.sleep(Sleep(mind=name))

    def regions(self, request: ListRegions) -> RegionList:
        view, regions = regions_in(self._engine, request)
        return {
            "regions": [
                {
                    "id": region.id,
                    "name": region.name,
                    "named": region.given_name is not None,
                    "size": len(region.words),
                    "words": region.words[:WORDS_SHOWN],
                }
                for region in regions
            ],
            "revision": view.head.revision,
        }

    def rename_region(self, request: RenameRegion) -> RegionList:
        self._engine.write(request.mind, partial(_edit, request.region, request.name))
        return self.regions(ListRegions(mind=request.mind))

    def delete_region(self, request: DeleteRegion) -> RegionList:
        self._engine.write(request.mind, partial(_edit, request.region, None))
        return self.regions(ListRegions(mind=request.mind))


def regions_in(engine: Engine, request: Read) -> tuple[View, list[Region]]:
    """The regions with the words in a request's scope. One that loses a word also loses its given name."""
    with engine.read(request) as view:
        known = None if view.is_whole else set(view.concepts.by_name)
    regions = []
    for region in view.store.concepts.regions():
        if known is not None and not known.issuperset(region.words):
            region = replace(region, words=[word for word in region.words if word in known], given_name=None)
        if region.words and not region.deleted:
            regions.append(region)
    return view, regions


def _edit(wanted: str, name: str | None, change: Change) -> None:
    """Names a region or, given no name, deletes it."""
    regions = change.store.concepts.regions()
    named = [one for one in regions if not one.deleted and wanted.casefold() in (one.id, one.name.casefold())]
    if not named:
        raise NotFound(f"There is no region {wanted!r}; `edward regions` lists them.")
    if len(named) > 1:
        raise BadInput(f"Several regions are named {wanted!r}; give the id of one.")
    change.store.concepts.save_regions(
        replace(one, given_name=name, deleted=name is None) if one in named else one for one in regions
    )


def _moved(kind: str, changed: dict[str, int]) -> dict[str, int]:
    return {name.removeprefix(kind): count for name, count in changed.items() if name.startswith(kind)}
