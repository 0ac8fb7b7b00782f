"""A whole mind at a glance, for the explorer page."""

from heapq import nlargest
from typing import Annotated, get_args

from pydantic import Field

from edward.brain.comparing import Comparing
from edward.brain.requests import Limit, Name, Request
from edward.brain.showing import line_reply, vad_reply
from edward.brain.sleeping import read_regions
from edward.errors import NotFound
from edward.memory.fading import State, moment_state, state_after
from edward.recall.graph_view import GraphView, stretches
from edward.replies.explorer import GraphReply, Overview, States
from edward.replies.lines import LineList

LINES_EITHER_SIDE = 2


class DrawGraph(Request):
    limit: Limit = 240
    """How many of the most telling Concepts to start from."""
    around: Annotated[list[Name], Field(max_length=50)] = Field(default_factory=list)
    """Concepts to add, each with its strongest neighbours."""


class LinesBehind(Request):
    concept: Annotated[list[Name], Field(min_length=1, max_length=2)]
    """One Concept, or the two ends of a link."""
    limit: Limit = 10


class LinesAround(Request):
    id: Name


class Exploring(Comparing):
    def draw_graph(self, request: DrawGraph) -> GraphReply:
        """The most telling Concepts, and the clearest links between them."""
        mind, settings = self.learned(request.mind), self.settings
        lived = self.lived(mind)
        with mind.lock:
            view = GraphView(mind.concepts, mind.timeline, lived, settings)
            names = view.most_specific(request.limit)
            names += [name for centre in request.around for name in view.around(centre)]
            shown = {name: mind.concepts.by_name[name] for name in names}
            edges = view.edges(shown, request.around)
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
            "regions": [{"id": region.id, "name": region.name} for region in regions],
            "concepts": len(mind.concepts.by_name),
            "pending": mind.pending,
            "revision": mind.head.revision,
        }

    def lines_behind(self, request: LinesBehind) -> LineList:
        """The lines that taught a Concept or a link, the latest first."""
        with self.reading(request.mind) as mind:
            timeline = mind.timeline
            rows = set.intersection(*(set(mind.concepts.rows(name)) for name in request.concept))
            latest = nlargest(request.limit, rows, key=lambda row: (timeline.lines[row].at, row))
            lines = [line_reply(timeline, row) for row in latest]
            return {"lines": lines, "total": len(rows), "revision": mind.head.revision}

    def lines_around(self, request: LinesAround) -> LineList:
        """A line, with those said just before and after it in its Moment."""
        with self.reading(request.mind) as mind:
            timeline = mind.timeline
            if (row := timeline.rows.get(request.id)) is None:
                raise NotFound(f"There is no line with the id {request.id!r}.")
            rows = timeline.moment(row).rows
            place = rows.index(row)
            near = rows[max(place - LINES_EITHER_SIDE, 0) : place + LINES_EITHER_SIDE + 1]
            lines = [line_reply(timeline, row) for row in near]
            return {"lines": lines, "total": len(rows), "revision": mind.head.revision}

    def overview(self, request: Request) -> Overview:
        """How much a mind holds, and how its Moments felt over time."""
        mind = self.learned(request.mind)
        with mind.lock:
            lines, moments = mind.timeline.lines, mind.timeline.moments.values()
            dated = (one.summary for one in moments if lines[one.rows[0]].precision != "unknown")
            return {
                "lines": len(lines),
                "moments": len(moments),
                "concepts": len(mind.concepts.by_name),
                "stretches": stretches(dated),
                "pending": mind.pending,
                "revision": mind.head.revision,
            }

    def states(self, request: Request) -> States:
        """How many Concepts and Moments are in each state."""
        mind, settings = self.learned(request.mind), self.settings
        stages = [settings.INACTIVE_AFTER_DAYS, settings.DORMANT_AFTER_DAYS, settings.FORGOTTEN_AFTER_DAYS]
        asked = {"mind": mind.uid, "lived": self.lived(mind), "stages": stages}
        reply: States = {
            "concepts": dict.fromkeys(get_args(State), 0),
            "moments": dict.fromkeys(get_args(State), 0),
            "memories": 0,
            "revision": mind.head.revision,
        }
        for given, idle, count in self.graph.run("states/concepts", **asked):
            reply["concepts"][given or state_after(idle, settings)] += count
        for memory, pinned, idle, count in self.graph.run("states/moments", **asked):
            reply["moments"][moment_state(idle, memory, pinned, settings)] += count
            reply["memories"] += count * memory
        return reply
