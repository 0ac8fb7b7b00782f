"""Notes that an agent leaves for later sessions."""

from edward.access import Action
from edward.brain.capturing import Capturing, Sorted
from edward.brain.change import Change
from edward.brain.events import Event
from edward.brain.requests import Name, Query, Request
from edward.errors import BadInput, Conflict, NotFound
from edward.importers.masking import mask_secrets
from edward.model import ASSISTANT, Line
from edward.quoting import without_blocks
from edward.replies.agents import Noted, NoteKind

SOURCE = "notes"


class Remember(Request):
    text: Query
    kind: NoteKind = "decision"
    project: Name | None = None
    """Without one, the note holds in every project."""
    id: Name | None = None
    """For a new note. Sending it again stores nothing new."""
    replaces: Name | None = None
    """The id of a note. It takes this text, and keeps its earlier one out of recall."""

    def also_needs(self) -> tuple[Action, ...]:
        return ("read", "edit") if self.replaces else ()


def is_note(line: Line) -> bool:
    return line.kind not in ("said", "path")


class Noting(Capturing):
    def remember(self, request: Remember) -> Noted:
        """Stores an agent's note, with secrets masked. It counts at once, and is not ranked as chatter."""
        if not (text := mask_secrets(without_blocks(request.text))):
            raise BadInput("That text was quoted from memory, so it is known already.")
        event = Event(
            id=request.replaces or request.id,
            text=text,
            speaker=ASSISTANT,
            project=request.project,
            source=SOURCE,
            kind=request.kind,
        )
        if request.replaces:
            id_, replaced = request.replaces, self._replace_note(request.mind, event)
        else:
            captured = self.take(request.mind, [event])
            if "forgotten" in captured:
                raise Conflict("A line with that id was forgotten; send the note with another id.")
            [id_], replaced = captured["ids"], None
        return {
            "id": id_,
            "text": text,
            "kind": request.kind,
            "project": request.project,
            "replaced": replaced,
        }

    def _replace_note(self, name: str, event: Event) -> str:
        [new] = self.reader.read([event.line(self.now())])

        def work(change: Change) -> str:
            self.check_model(change.mind)
            if not (old := change.mind.timeline.line(new.id)):
                raise NotFound(f"There is no note with the id {new.id!r}.")
            if not is_note(old):
                raise BadInput("That id is of something said, not of a note; store the note as a new one.")
            self._revise(change, Sorted(new={new.id: new}, revised=[old]))
            return old.text

        return self.change(name, work)
