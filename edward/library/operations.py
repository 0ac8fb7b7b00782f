"""A method for each operation. scripts/write_library.py writes this file."""

from collections.abc import Iterable
from typing import Any, Literal, cast

from edward.client.connection import Connection
from edward.client.events import new_id
from edward.library.sending import request_fields
from edward.library.shapes import GivenVad, When
from edward.replies.agents import Noted, NoteList, NoteReply
from edward.replies.answers import Answered, Chatted
from edward.replies.concepts import (
    ConceptList,
    Neighbours,
    PathList,
    PathReply,
    Predictions,
    RegionList,
    Slept,
    Thoughts,
)
from edward.replies.days import DayPage, Digest
from edward.replies.entities import EntityList, EntityPage
from edward.replies.facts import AuthoredFacts, ProfileReply, Proposals
from edward.replies.imports import ImportList, ImportUndone
from edward.replies.lines import DaemonStatus, Forgotten, LineList, LineReply, MomentList
from edward.replies.minds import MindEmptied, MindList
from edward.replies.models import ModelList
from edward.replies.mood import MoodReply
from edward.replies.recall import Recalled


class Operations:
    def __init__(self, connection: Connection, mind: str) -> None:
        self._connection, self.mind = connection, mind

    def _send(self, route: str, arguments: dict[str, Any], *lists: str) -> Any:
        method, path = route.split()
        fields = request_fields(method, arguments, lists)
        return self._connection.call(method, path, {"mind": self.mind} | fields)

    def status(self, *, project: str | None = None, at: When | None = None) -> DaemonStatus:
        """Counts, the mood now, how many lines wait to be learned or read anew, and the processes."""
        return cast(DaemonStatus, self._send("GET /status", locals()))

    def minds(self) -> MindList:
        """Every mind, with its size."""
        return cast(MindList, self._connection.call("GET", "/minds"))

    def reset(self) -> MindEmptied:
        """Deletes all that a mind holds, for good, and keeps its name."""
        return cast(MindEmptied, self._send("POST /minds/reset", locals()))

    def remember(
        self,
        text: str,
        kind: Literal["decision", "preference", "gotcha"] = "decision",
        *,
        project: str | None = None,
        id: str | None = None,
        replaces: str | None = None,
    ) -> Noted:
        """Stores an agent's note, with secrets masked. A repeat is stored once."""
        id = id or new_id()
        return cast(Noted, self._send("POST /notes", locals()))

    def notes(
        self,
        *,
        project: str | None = None,
        at: When | None = None,
        kind: Literal["decision", "preference", "gotcha"] | None = None,
        state: Literal["holds", "replaced", "retired", "dismissed"] | Literal["all"] = "holds",
        history: bool = False,
        limit: int = 200,
        offset: int = 0,
    ) -> NoteList:
        """Notes, the latest first: those that were stored as notes, and those noticed in an agent's turns."""
        return cast(NoteList, self._send("GET /notes", locals()))

    def edit_note(
        self,
        id: str,
        text: str | None = None,
        *,
        kind: Literal["decision", "preference", "gotcha"] | None = None,
        everywhere: bool | None = None,
    ) -> NoteReply:
        """Changes a note's text, kind or reach. A turn that it was noticed in stays as it was said."""
        return cast(NoteReply, self._send("POST /notes/edit", locals()))

    def retire_note(self, id: str) -> NoteReply:
        """Marks a note as no longer holding. It holds again if the user says it again."""
        return cast(NoteReply, self._send("POST /notes/retire", locals()))

    def dismiss_note(self, id: str) -> NoteReply:
        """Marks a note as one that never should have been. The same words make no note again."""
        return cast(NoteReply, self._send("POST /notes/dismiss", locals()))

    def restore_note(self, id: str) -> NoteReply:
        """Makes a retired, dismissed or replaced note hold again."""
        return cast(NoteReply, self._send("POST /notes/restore", locals()))

    def ask(
        self,
        question: str,
        *,
        project: str | None = None,
        at: When | None = None,
        since: When | None = None,
        until: When | None = None,
        speaker: str | None = None,
        conversation: str | None = None,
    ) -> Answered:
        """Answers from memory alone, or says that it cannot. It stores nothing and strengthens nothing."""
        return cast(Answered, self._send("POST /ask", locals()))

    def chat(
        self,
        message: str,
        session_id: str,
        *,
        project: str | None = None,
        at: When | None = None,
        system: str | None = None,
        use_memory: bool = True,
    ) -> Chatted:
        """Recalls, answers and stores the turn. With no language model, it quotes memory."""
        return cast(Chatted, self._send("POST /chat", locals()))

    def profile(
        self,
        *,
        project: str | None = None,
        at: When | None = None,
        history: bool = False,
        everyone: bool = False,
    ) -> ProfileReply:
        """The Facts about the user that hold now, or `at` a time, with the lines that tell them."""
        return cast(ProfileReply, self._send("GET /profile", locals()))

    def propose(self, text: str, sources: str | Iterable[str], *, by: str = "agent") -> Proposals:
        """Proposes a statement for the user to review. It is unused until it is accepted."""
        return cast(Proposals, self._send("POST /facts/propose", locals(), "sources"))

    def facts(
        self,
        status: Literal["set", "retracted", "proposed", "accepted", "rejected", "replaced"] | None = None,
        *,
        project: str | None = None,
        at: When | None = None,
    ) -> AuthoredFacts:
        """The facts that someone proposed, accepted, set or retracted, oldest first."""
        return cast(AuthoredFacts, self._send("GET /facts", locals()))

    def review(self, *, accept: str | Iterable[str] = (), reject: str | Iterable[str] = ()) -> AuthoredFacts:
        """Accepts and rejects statements, all or none."""
        return cast(AuthoredFacts, self._send("POST /facts/review", locals(), "accept", "reject"))

    def mood(
        self,
        *,
        project: str | None = None,
        at: When | None = None,
        since: When | None = None,
        until: When | None = None,
        about: str | None = None,
        points: int = 400,
    ) -> MoodReply:
        """The mood now, the user's mood by day, and the Moments behind its highs and lows."""
        return cast(MoodReply, self._send("GET /mood", locals()))

    def associations(
        self, concept: str, k: int = 15, *, project: str | None = None, at: When | None = None
    ) -> Neighbours:
        """The Concepts that go with one, first those that meet it most often beyond chance."""
        return cast(Neighbours, self._send("GET /associations", locals()))

    def think(
        self, concept: str, *, project: str | None = None, at: When | None = None, k: int = 15, depth: int = 2
    ) -> Thoughts:
        """Spreads activation from a Concept, and gives the path to each that it reaches."""
        return cast(Thoughts, self._send("GET /think", locals()))

    def predict(
        self, words: str, k: int = 10, *, project: str | None = None, at: When | None = None
    ) -> Predictions:
        """What tends to follow the last Concept in some words."""
        return cast(Predictions, self._send("GET /next", locals()))

    def concepts(
        self, start: str | None = None, k: int = 30, *, project: str | None = None, at: When | None = None
    ) -> ConceptList:
        """Concepts, the commonest first."""
        return cast(ConceptList, self._send("GET /concepts", locals()))

    def entities(
        self,
        kind: Literal["person", "pet", "place", "organisation", "other"] | None = None,
        k: int = 100,
        *,
        project: str | None = None,
        at: When | None = None,
    ) -> EntityList:
        """The people, pets, places and organisations, the most mentioned first."""
        return cast(EntityList, self._send("GET /entities", locals()))

    def about(self, name: str, *, project: str | None = None, at: When | None = None) -> EntityPage:
        """A page on someone or something: who they are, what holds of them, and their main Moments."""
        return cast(EntityPage, self._send("GET /entities/about", locals()))

    def learn(self, steps: str, *, name: str | None = None, importance: float | None = None) -> PathReply:
        """Stores a path. Telling one again reinforces it."""
        return cast(PathReply, self._send("POST /learn", locals()))

    def paths(self, *, project: str | None = None, at: When | None = None) -> PathList:
        """The paths, the latest first."""
        return cast(PathList, self._send("GET /paths", locals()))

    def sleep(self, *, dry_run: bool = False) -> Slept:
        """Writes down fading, prunes, moves states, promotes what is often recalled, and finds regions."""
        return cast(Slept, self._send("POST /consolidate", locals()))

    def regions(self, *, project: str | None = None, at: When | None = None) -> RegionList:
        """The communities of Concepts that the last sleep found, the largest first."""
        return cast(RegionList, self._send("GET /regions", locals()))

    def lines(
        self,
        *,
        project: str | None = None,
        at: When | None = None,
        since: When | None = None,
        until: When | None = None,
        ids: str | Iterable[str] | None = None,
        moment: str | None = None,
        import_id: str | None = None,
        source: str | None = None,
        concept: str | None = None,
        query: str | None = None,
        limit: int = 50,
        offset: int = 0,
        oldest_first: bool = False,
    ) -> LineList:
        """Lines, the latest first."""
        return cast(LineList, self._send("GET /lines", locals(), "ids"))

    def day(
        self,
        day: str | None = None,
        *,
        project: str | None = None,
        at: When | None = None,
        anniversaries: bool = False,
        limit: int = 200,
    ) -> DayPage:
        """A day's lines under their Moments' titles, with its people and mood."""
        return cast(DayPage, self._send("GET /day", locals()))

    def digest(
        self, period: str | None = None, *, project: str | None = None, at: When | None = None
    ) -> Digest:
        """A period's main events, people, changes, mood and plans, in the lines' own sentences."""
        return cast(Digest, self._send("GET /digest", locals()))

    def edit(
        self,
        id: str,
        text: str | None = None,
        *,
        speaker: str | None = None,
        at: When | None = None,
        vad: GivenVad | None = None,
    ) -> LineReply:
        """Replaces a line's text, speaker, time or VAD. The old text is unlearned and not kept."""
        return cast(LineReply, self._send("POST /lines/edit", locals()))

    def forget(
        self,
        ids: str | Iterable[str] | None = None,
        *,
        since: When | None = None,
        until: When | None = None,
        moment: str | None = None,
        import_id: str | None = None,
        source: str | None = None,
        concept: str | None = None,
        query: str | None = None,
        confirm: bool = False,
        up_to: int | None = None,
    ) -> Forgotten:
        """Deletes lines, and unlearns all that they taught. An import does not bring them back."""
        return cast(Forgotten, self._send("POST /forget", locals(), "ids"))

    def moments(
        self,
        *,
        project: str | None = None,
        at: When | None = None,
        since: When | None = None,
        until: When | None = None,
        id: str | None = None,
        memories: bool = False,
        limit: int = 20,
        offset: int = 0,
    ) -> MomentList:
        """Moments, the latest first."""
        return cast(MomentList, self._send("GET /moments", locals()))

    def pin(self, moment: str, pinned: bool = True) -> MomentList:
        """Pins a Moment, which makes it a Memory that stays active; or unpins it."""
        return cast(MomentList, self._send("POST /moments/pin", locals()))

    def models(self) -> ModelList:
        """The models that are downloaded on first need, and the state of each."""
        return cast(ModelList, self._connection.call("GET", "/models"))

    def fetch_models(self, *, names: str | Iterable[str] = []) -> ModelList:
        """Starts to download models ahead, for use offline. The list of models shows how far it has got."""
        return cast(ModelList, self._connection.call("POST", "/models/fetch"))

    def recall(
        self,
        query: str,
        k: int = 10,
        *,
        project: str | None = None,
        at: When | None = None,
        since: When | None = None,
        until: When | None = None,
        speaker: str | None = None,
        without_episode: str | None = None,
        kind: Literal["said", "path", "decision", "preference", "gotcha"] | None = None,
        episode: str | None = None,
        source: str | None = None,
        tag: str | None = None,
        metadata: dict[str, str | bool | int | float | None] | None = None,
        min_relevance: float = 0.0,
        budget: int | None = None,
        reinforce: bool = True,
        explain: bool = False,
    ) -> Recalled:
        """The lines that best match a query, a block that quotes them, and what the mind associates."""
        return cast(Recalled, self._send("POST /recall", locals()))

    def imports(self, *, project: str | None = None, at: When | None = None) -> ImportList:
        """Each import, with how many of the lines that it first stored are still there."""
        return cast(ImportList, self._send("GET /imports", locals()))

    def undo_import(self, import_id: str) -> ImportUndone:
        """Deletes the lines that only this import gave. Its files can then be imported again."""
        return cast(ImportUndone, self._send("POST /imports/undo", locals()))
