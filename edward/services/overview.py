"""A whole mind at a glance, for the explorer page."""

from collections import Counter, defaultdict
from datetime import date
from statistics import fmean
from typing import get_args

from edward.engine.engine import Engine
from edward.ingest.pipeline import is_felt
from edward.memory.fading import moment_state, state_after
from edward.model import Line, State
from edward.recall.graph_view import GraphView, stretches
from edward.replies.explorer import Calendar, CalendarDay, GraphReply, Overview, SpeakerList, States
from edward.requests.graph import CountStates, DrawGraph, ListSpeakers, ShowCalendar, ShowOverview
from edward.services.concepts import concept_replies, describe
from edward.services.highlights import Highlights
from edward.services.sleep import regions_in

PLACES_FOR_A_NAME = 4  # names fill at most one place in this many, and their companions as many again


class OverviewService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def draw_graph(self, request: DrawGraph) -> GraphReply:
        settings = self._engine.settings
        with self._engine.read(request, learned=True) as view:
            drawing = GraphView(view.concepts, view.timeline, view.size, view.lived, settings)
            highlights = Highlights(view, settings)
            named = [entity.concepts[0] for entity in highlights.entities.all if entity.concepts]
            names = drawing.most_specific(request.limit, leading=named[: request.limit // PLACES_FOR_A_NAME])
            names += [name for centre in request.around for name in drawing.around(centre)]
            shown = {name: view.concepts.by_name[name] for name in names}
            edges, concepts = drawing.edges(shown, request.around), len(view.concepts.by_name)
            described = describe(highlights, shown)
        nodes = {one["name"]: one for one in concept_replies(view, described, settings)}
        regions = regions_in(self._engine, request)[1]
        region_of = {word: region.id for region in regions for word in region.words if word in shown}
        return {
            "nodes": [{**node, "region": region_of.get(name)} for name, node in nodes.items()],
            "edges": [edge for edge in edges if edge["source"] in nodes and edge["target"] in nodes],
            "regions": [{"id": region.id, "name": region.name} for region in regions],
            "concepts": concepts,
            "pending": view.pending,
            "revision": view.head.revision,
        }

    def overview(self, request: ShowOverview) -> Overview:
        with self._engine.read(request, learned=True) as view:
            lines, moments = view.timeline.lines, view.moments()
            dated = (one.summary for one in moments if lines[one.rows[0]].precision != "unknown")
            return {
                "lines": view.size,
                "moments": len(moments),
                "concepts": len(view.concepts.by_name),
                "stretches": stretches(dated),
                "pending": view.pending,
                "revision": view.head.revision,
            }

    def calendar(self, request: ShowCalendar) -> Calendar:
        with self._engine.read(request) as view:
            dated = [line for line in view.lines() if line.precision != "unknown"]
        years = sorted({line.at.year for line in dated})
        year = request.year or max(years, default=view.now.year)
        by_day: defaultdict[date, list[Line]] = defaultdict(list)
        for line in dated:
            if line.at.year == year:
                by_day[line.at.date()].append(line)
        days: list[CalendarDay] = []
        for day, lines in sorted(by_day.items()):
            felt = [line for line in lines if is_felt(line, view.head)] or lines
            valence = fmean(line.vad.valence for line in felt)
            days.append({"day": day.isoformat(), "lines": len(lines), "valence": valence})
        return {"year": year, "years": years, "days": days, "revision": view.head.revision}

    def speakers(self, request: ListSpeakers) -> SpeakerList:
        with self._engine.read(request) as view:
            counts = Counter(line.speaker for line in view.lines())
        return {
            "speakers": [
                {"name": name, "lines": lines, "me": view.head.is_me(name)}
                for name, lines in counts.most_common(request.k)
            ],
            "revision": view.head.revision,
        }

    def states(self, request: CountStates) -> States:
        settings = self._engine.settings
        with self._engine.read(request, learned=True) as view:
            names = None if view.is_whole else list(view.concepts.by_name)
            ids = None if view.is_whole else [moment.id for moment in view.moments()]
        reply: States = {
            "concepts": dict.fromkeys(get_args(State), 0),
            "moments": dict.fromkeys(get_args(State), 0),
            "memories": 0,
            "revision": view.head.revision,
        }
        for given, idle, count in view.store.concepts.idleness(view.lived, names):
            reply["concepts"][given or state_after(idle, settings)] += count
        for memory, pinned, idle, count in view.store.moments.idleness(view.lived, ids):
            reply["moments"][moment_state(idle, memory, pinned, settings)] += count
            reply["memories"] += count * memory
        return reply
