"""Sleep: a whole sweep of a mind's graph, and finding its regions."""

from collections import Counter
from dataclasses import replace
from functools import partial

from edward.engine.engine import Engine
from edward.engine.lease import Lease
from edward.engine.sweep import Sweep
from edward.memory.specificity import specificity
from edward.model import Region
from edward.sleep.regions import find_regions, inherit, links_between


def sweep_all(engine: Engine, name: str, dry: bool) -> Counter[str]:
    """Returns how many things changed in each way."""
    sweep = Sweep(dry=dry)
    while not sweep.done:
        engine.check_running()
        if not (mind := engine.minds.get(name)).exists:
            break
        sweep = engine.learner.leased(mind, partial(sweep.step, settings=engine.settings)) or sweep
    return +sweep.changed


def renew_regions(engine: Engine, name: str, dry: bool) -> list[Region]:
    with engine.read(name, learned=True) as view:
        links = links_between(view.concepts, view.timeline, view.size, view.lived, engine.settings)
    mind = engine.minds.get(name)

    def rank(words: list[str]) -> list[str]:
        with mind.locks.reading():
            return sorted(words, key=lambda word: -specificity(word, mind.concepts, mind.timeline))

    found = find_regions(links, rank)

    def save(lease: Lease) -> list[Region]:
        # A line may have been forgotten while the regions were being found.
        known = mind.concepts.by_name
        left = (replace(region, words=[word for word in region.words if word in known]) for region in found)
        regions = inherit([region for region in left if region.words], lease.store.concepts.regions())
        if not dry:
            lease.store.concepts.save_regions(regions)
            lease.store.learning.note_sleep(engine.clock())
            lease.advance()
        return regions

    return (engine.learner.leased(mind, save) if mind.exists else None) or []
