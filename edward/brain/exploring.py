"""A whole mind at a glance, for the explorer page."""

from typing import Annotated, get_args

from pydantic import Field

from edward.brain.core import Core
from edward.brain.requests import Name, Request
from edward.brain.showing import vad_reply
from edward.brain.sleeping import read_regions
from edward.ingest.fading import State, moment_state, state_after
from edward.recall.portrait import Portrait, stretches
from edward.replies.explorer import GraphReply, Overview


class DrawGraph(Request):
    limit: Annotated[int, Field(ge=1, le=1000)] = 240
    """How many of the most telling Concepts to start from."""
    around: Annotated[list[Name], Field(max_length=50)] = Field(default_factory=list)
    """Concepts to add, each with its strongest neighbours."""


class Exploring(Core):
    def draw_graph(self, request: DrawGraph) -> GraphReply:
        """The most telling Concepts, and the clearest links between them."""
        mind, settings = self.learned(request.mind), self.settings
        lived = self.lived(mind)
        with mind.lock:
            portrait = Portrait(mind.concepts, mind.timeline, lived, settings)
            names = portrait.most_telling(request.limit)
            names += [name for centre in request.around for name in portrait.around(centre)]
            shown = {name: mind.concepts.by_name[name] for name in names}
            edges = portrait.edges(shown, request.around)
        heard = {row[0]: row[1] for row in self.graph.run("concepts/lived", mind=mind.uid, names=list(shown))}
        regions = [region for region in read_regions(self.graph, mind) if not region.deleted]
        region_of = {word: region.id for region in regions for word in region.words if word in shown}
        return {
            "nodes": [
                {
                    "name": name,
                    "count": concept.count,
                    "vad": vad_reply(concept.vad),
                    "importance": concept.importance,
                    "state": concept.given_state or state_after(lived - heard[name], settings),
                    "region": region_of.get(name),
                }
                for name, concept in shown.items()
                if name in heard
            ],
            "edges": [edge for edge in edges if edge["source"] in heard and edge["target"] in heard],
            "regions": {region.id: region.name for region in regions},
            "concepts": len(mind.concepts.by_name),
            "pending": mind.pending,
            "revision": mind.head.revision,
        }

    def overview(self, request: Request) -> Overview:
        """How many Concepts and Moments are in each state, and how the Moments felt over time."""
        mind, settings = self.learned(request.mind), self.settings
        with mind.lock:
            lines, moments = mind.timeline.lines, mind.timeline.moments.values()
            dated = [one.summary for one in moments if lines[one.rows[0]].precision != "unknown"]
        stages = [settings.INACTIVE_AFTER_DAYS, settings.DORMANT_AFTER_DAYS, settings.FORGOTTEN_AFTER_DAYS]
        asked = {"mind": mind.uid, "lived": self.lived(mind), "stages": stages}
        reply: Overview = {
            "concepts": dict.fromkeys(get_args(State), 0),
            "moments": dict.fromkeys(get_args(State), 0),
            "memories": 0,
            "stretches": stretches(dated),
            "revision": mind.head.revision,
        }
        for given, idle, count in self.graph.run("states/concepts", **asked):
            reply["concepts"][given or state_after(idle, settings)] += count
        for memory, pinned, idle, count in self.graph.run("states/moments", **asked):
            reply["moments"][moment_state(idle, memory, pinned, settings)] += count
            reply["memories"] += count * memory
        return reply
