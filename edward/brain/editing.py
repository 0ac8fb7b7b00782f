"""Changing what a mind holds: editing and forgetting lines, pinning Moments, and deciding about Concepts."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from edward.access import Action
from edward.brain.browsing import Browsing, ListMoments
from edward.brain.change import Change
from edward.brain.events import Event, GivenVad, TimeSaid
from edward.brain.mind import Mind
from edward.brain.requests import Name, Request, Share, Text
from edward.brain.selecting import Selection, moment_named, select
from edward.brain.showing import line_reply
from edward.brain.thinking import ListConcepts, Thinking
from edward.errors import BadInput, Conflict, NotFound
from edward.language.words import fold
from edward.model import Line
from edward.replies.concepts import ConceptList
from edward.replies.lines import Forgotten, LineReply, MomentList

LINES_SHOWN = 50
ConceptName = Annotated[Name, AfterValidator(lambda name: " ".join(fold(name).split()))]


class Forget(Selection):
    confirm: bool = False
    """Needed to forget by anything but `ids`. Without it, the reply shows what would go."""
    up_to: Annotated[int, Field(ge=0)] | None = None

    @property
    def only_shows(self) -> bool:
        return not self.confirm and self.ids is None

    def also_needs(self) -> tuple[Action, ...]:
        return ("read",) if self.only_shows else ()


class EditLine(Request):
    id: Name
    text: Text | None = None
    speaker: Name | None = None
    at: TimeSaid | None = None
    vad: GivenVad | None = None


class Pin(Request):
    moment: Name
    pinned: bool = True


class EditConcept(Request):
    concept: ConceptName
    rename: ConceptName | None = None
    """A name that no Concept has."""
    merge_into: ConceptName | None = None
    importance: Share | None = None
    """0.5 is usual. It weighs the Concept in associations, and any other value keeps it from being pruned."""
    state: Literal["active", "inactive", "dormant", "forgotten", "auto"] | None = None
    """Holds until it is set to `auto`. A forgotten Concept is left out of associations."""


class Editing(Browsing, Thinking):
    def forget(self, request: Forget) -> Forgotten:
        """Deletes lines, and unlearns all that they taught. An import does not bring them back."""
        if not request.model_dump(include=Selection.model_fields.keys() - {"mind"}, exclude_none=True):
            raise BadInput("Say what to forget: ids, a Moment, an import, a time span or a query.")
        with self.reading(request.mind) as mind:
            timeline, up_to = mind.timeline, mind.head.seq if request.up_to is None else request.up_to
            rows = [row for row in select(mind, request, self.now()) if timeline.lines[row].seq <= up_to]
            lines = [timeline.lines[row] for row in rows]
            shown = [line_reply(timeline, row) for row in rows[:LINES_SHOWN] if request.only_shows]
            unknown = [id_ for id_ in request.ids or () if id_ not in timeline.rows]
        forgotten = self.erase(request.mind, lambda mind: lines) if lines and not request.only_shows else 0
        return {
            "forgotten": forgotten,
            "matched": len(lines),
            "lines": shown,
            "unknown": unknown,
            "up_to": up_to,
        }

    def edit_line(self, request: EditLine) -> LineReply:
        """Replaces a line's text, speaker, time or VAD. The old text is unlearned and not kept."""

        def work(change: Change) -> LineReply:
            mind = change.mind
            self.check_model(mind)
            old = _line(mind, request.id)
            said = Event(text=request.text or old.text, speaker=request.speaker or old.speaker, at=request.at)
            given = said.line(self.now())
            line = replace(
                old, text=said.text, earlier=() if request.text else old.earlier, speaker=given.speaker
            )
            if request.at:
                line = replace(line, at=given.at, precision=given.precision)
            [line] = self.reader.read([line])
            if request.vad:
                line = replace(line, given_vad=request.vad.over(line.vad))
            # The hash lets a later import of the old text pass as known.
            change.drop(
                [old],
                [mind.seal(old.id, text) for text in {old.text, *old.earlier} - {line.text, *line.earlier}],
            )
            change.keep([line], self.clock())
            return line_reply(mind.timeline, mind.timeline.rows[line.id])

        return self.change(request.mind, work)

    def pin(self, request: Pin) -> MomentList:
        """Pins a Moment, which makes it a Memory that stays active; or unpins it."""

        def work(change: Change) -> None:
            rows, lines = moment_named(change.mind, request.moment).rows, change.mind.timeline.lines
            change.pin(
                list(rows) if request.pinned else [row for row in rows if lines[row].pinned], request.pinned
            )

        self.change(request.mind, work)
        return self.moments(ListMoments(mind=request.mind, id=request.moment))

    def edit_concept(self, request: EditConcept) -> ConceptList:
        """Renames a Concept, merges it into another, or gives it an importance or a state."""
        decided = request.model_dump(include={"importance", "state"}, exclude_none=True)
        if request.state == "auto":
            decided["state"] = None
        if request.rename and request.merge_into:
            raise BadInput("A Concept can be renamed or merged, not both at once.")
        if not (request.rename or request.merge_into or decided):
            raise BadInput(
                "Say what to change: the name, the importance or the state, or a Concept to merge into."
            )

        def work(change: Change) -> str:
            concepts = change.mind.concepts
            name = to = _concept(change.mind, request.concept)
            if request.merge_into:
                to = _concept(change.mind, request.merge_into)
            elif request.rename:
                to = request.rename
                if (taken := concepts.aliases.get(to, to)) != name and concepts.rows(taken):
                    raise Conflict(f"There is already a Concept {taken!r}; merge into it instead.")
            if to != name:
                change.alias(name, to)
            if decided:
                change.run("concepts/decide", name=to, decided=decided)
                change.advance(unsettled=True)
            return to

        self.learned(request.mind)
        return self.concepts(ListConcepts(mind=request.mind, start=self.change(request.mind, work), k=1))


def _line(mind: Mind, line_id: str) -> Line:
    if not (line := mind.timeline.line(line_id)):
        raise NotFound(f"There is no line with the id {line_id!r}.")
    if line.kind == "path":
        raise BadInput("That line is a path; change it with `edward paths edit`.")
    return line


def _concept(mind: Mind, word: str) -> str:
    """Only an exact name will do for a change."""
    names, how = mind.concepts.look_up(word)
    if how != "exact":
        raise NotFound(f"There is no Concept {word!r}" + (f"; did you mean {names[0]!r}?" if names else "."))
    return names[0]
