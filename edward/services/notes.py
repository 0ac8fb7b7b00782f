"""Notes that an agent leaves for later sessions."""

from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.errors import BadInput, Conflict, NotFound
from edward.importers.masking import mask_secrets
from edward.ingest.reader import Reader
from edward.model import ASSISTANT, Line
from edward.quoting import without_blocks
from edward.replies.agents import Noted
from edward.requests.agents import Remember
from edward.requests.events import Event
from edward.services.capture import CaptureService, revision_of

SOURCE = "notes"


def is_note(line: Line) -> bool:
    return line.kind not in ("said", "path")


class NoteService:
    def __init__(self, engine: Engine, reader: Reader, capture: CaptureService) -> None:
        self._engine, self._reader, self._capture = engine, reader, capture

    def remember(self, request: Remember) -> Noted:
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
            captured = self._capture.store(request.mind, [event])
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
        [new] = self._reader.read([event.line(self._engine.now())])

        def work(change: Change) -> str:
            change.view.check_model()
            if not (old := change.view.line(new.id)):
                raise NotFound(f"There is no note with the id {new.id!r}.")
            if not is_note(old):
                raise BadInput("That id is of something said, not of a note; store the note as a new one.")
            change.replace([old], [revision_of(old, new)])
            return old.text

        return self._engine.write(name, work)
