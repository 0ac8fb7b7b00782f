"""The library. Each method is one of the daemon's routes, and returns its reply."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from copy import copy
from pathlib import Path
from typing import Any, Literal, Self, Unpack, cast

from edward.client.connection import Connection
from edward.client.events import new_event
from edward.errors import BadInput
from edward.home import Home
from edward.library.shapes import About, Event, GivenVad, Period, Scope, Selection, When, sendable
from edward.replies.agents import Noted, NoteKind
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
from edward.replies.facts import AuthoredFacts, ProfileReply, Proposals
from edward.replies.imports import ImportList, ImportReport, ImportUndone, Restored
from edward.replies.lines import Captured, Forgotten, LineList, LineReply, MomentList, Status
from edward.replies.minds import MindEmptied, MindList
from edward.replies.mood import MoodReply
from edward.replies.recall import Recalled

FilePath = str | os.PathLike[str]


class Edward:
    """One mind. It is safe to share between threads, and the daemon starts when it is first needed.

    What is not given comes from EDWARD_MIND, EDWARD_HOME, EDWARD_URL and EDWARD_TOKEN. `timeout` is the most
    seconds to wait for a reply. Every failure is an `EdwardError`.
    """

    def __init__(
        self,
        mind: str | None = None,
        *,
        home: FilePath | None = None,
        url: str | None = None,
        token: str | None = None,
        timeout: float | None = None,
    ) -> None:
        self._connection = Connection(Home.from_env(home), url, token, timeout=timeout)
        self.mind = mind if mind is not None else self._connection.home.mind

    def with_mind(self, mind: str) -> Self:
        """Another mind over the same connections, such as one for each of an application's users."""
        if not mind:
            raise BadInput("The mind's name is empty.")
        other = copy(self)
        other.mind = mind
        return other

    def ingest(self, text: str, **about: Unpack[About]) -> Captured:
        """Stores one line. It can be recalled when this returns."""
        return self.capture([{"text": text, **about}])

    def capture(self, events: Iterable[Event | str]) -> Captured:
        """Stores up to 1,000 lines, all or none. Those without an id get one here, so a retry is safe."""
        if isinstance(events, str | dict):
            raise BadInput("`capture` takes a list of events; for one line, use `ingest`.")
        given: Iterable[dict[str, Any]] = (
            dict(event) if isinstance(event, Mapping) else {"text": event} for event in events
        )
        minted = [new_event(event.pop("text", ""), **sendable(event)) for event in given]
        return cast(Captured, self.call("POST", "/capture", events=minted))

    def remember(
        self,
        text: str,
        kind: NoteKind = "decision",
        *,
        project: str | None = None,
        replaces: str | None = None,
    ) -> Noted:
        """Stores an agent's note, with secrets masked. The note that it `replaces` is no longer recalled."""
        return cast(
            Noted,
            self.call("POST", "/notes", **new_event(text, kind=kind, project=project, replaces=replaces)),
        )

    def recall(
        self,
        query: str,
        k: int = 10,
        *,
        budget: int | None = None,
        reinforce: bool = True,
        explain: bool = False,
        **scope: Unpack[Scope],
    ) -> Recalled:
        """The `k` best lines, and a block for a prompt that quotes them in at most `budget` tokens."""
        options = {"k": k, "budget": budget, "reinforce": reinforce, "explain": explain}
        return cast(Recalled, self.call("POST", "/recall", query=query, **options, **scope))

    def ask(
        self,
        question: str,
        *,
        at: When | None = None,
        project: str | None = None,
        conversation: str | None = None,
    ) -> Answered:
        """An answer with its sources, or `unknown`. Questions that share a `conversation` can refer back."""
        scope = {"at": at, "project": project, "conversation": conversation}
        return cast(Answered, self.call("POST", "/ask", question=question, **scope))

    def chat(
        self, message: str, session_id: str, *, system: str | None = None, use_memory: bool = True
    ) -> Chatted:
        """Recalls, answers and stores the turn. `session_id` names the conversation."""
        turn = {"session_id": session_id, "system": system, "use_memory": use_memory}
        return cast(Chatted, self.call("POST", "/chat", message=message, **turn))

    def profile(self, *, at: When | None = None, history: bool = False) -> ProfileReply:
        """The facts about the user that hold now, or held `at` a time; with `history`, ended ones too."""
        return cast(ProfileReply, self.call("GET", "/profile", at=at, history=history))

    def mood(self, *, about: str | None = None, **period: Unpack[Period]) -> MoodReply:
        """The mood now and by day, with its highs and lows."""
        return cast(MoodReply, self.call("GET", "/mood", about=about, **period))

    def propose(self, text: str, sources: str | Iterable[str]) -> Proposals:
        """Offers a fact, with the ids of the lines that justify it. It is unused until it is accepted."""
        return cast(Proposals, self.call("POST", "/facts/propose", text=text, sources=_listed(sources)))

    def facts(self, status: Literal["proposed", "accepted", "rejected"] | None = None) -> AuthoredFacts:
        """The facts that someone proposed or set."""
        return cast(AuthoredFacts, self.call("GET", "/facts", status=status))

    def review(self, *, accept: str | Iterable[str] = (), reject: str | Iterable[str] = ()) -> AuthoredFacts:
        """Accepts and rejects proposed facts, by id."""
        return cast(
            AuthoredFacts, self.call("POST", "/facts/review", accept=_listed(accept), reject=_listed(reject))
        )

    def lines(
        self, *, limit: int = 50, offset: int = 0, oldest_first: bool = False, **selection: Unpack[Selection]
    ) -> LineList:
        """Lines, the latest first."""
        if selection.get("ids") == []:
            raise BadInput("ids is empty.")  # A query string cannot carry it, so it would pick every line.
        page = {"limit": limit, "offset": offset, "oldest_first": oldest_first}
        return cast(LineList, self.call("GET", "/lines", **page, **selection))

    def moments(
        self, *, memories: bool = False, limit: int = 20, offset: int = 0, **period: Unpack[Period]
    ) -> MomentList:
        """Episodes, the latest first; with `memories`, only the significant ones."""
        page = {"memories": memories, "limit": limit, "offset": offset}
        return cast(MomentList, self.call("GET", "/moments", **page, **period))

    def edit(
        self,
        id: str,
        text: str | None = None,
        *,
        speaker: str | None = None,
        at: When | None = None,
        vad: GivenVad | None = None,
    ) -> LineReply:
        """Changes a line. Its old text is unlearned and not kept."""
        return cast(
            LineReply, self.call("POST", "/lines/edit", id=id, text=text, speaker=speaker, at=at, vad=vad)
        )

    def pin(self, moment: str, pinned: bool = True) -> MomentList:
        """Makes a Moment a Memory that stays active."""
        return cast(MomentList, self.call("POST", "/moments/pin", moment=moment, pinned=pinned))

    def forget(self, ids: str | Iterable[str]) -> Forgotten:
        """Deletes lines for good, and unlearns what they taught."""
        return cast(Forgotten, self.call("POST", "/forget", ids=_listed(ids)))

    def think(self, concept: str, *, depth: int = 2, k: int = 15) -> Thoughts:
        """The Concepts that one leads to, each with its path."""
        return cast(Thoughts, self.call("GET", "/think", concept=concept, depth=depth, k=k))

    def associations(self, concept: str, k: int = 15) -> Neighbours:
        """A Concept's strongest neighbours."""
        return cast(Neighbours, self.call("GET", "/associations", concept=concept, k=k))

    def predict(self, words: str, k: int = 10) -> Predictions:
        """What tends to follow the last Concept in `words`."""
        return cast(Predictions, self.call("GET", "/next", words=words, k=k))

    def concepts(self, start: str | None = None, k: int = 30) -> ConceptList:
        """The commonest Concepts, or those that begin with `start`."""
        return cast(ConceptList, self.call("GET", "/concepts", start=start, k=k))

    def regions(self) -> RegionList:
        """The groups of Concepts that the last sleep found."""
        return cast(RegionList, self.call("GET", "/regions"))

    def learn(self, steps: str, *, name: str | None = None, importance: float | None = None) -> PathReply:
        """Stores a path, such as "Home -> Park -> Lake"."""
        return cast(PathReply, self.call("POST", "/learn", steps=steps, name=name, importance=importance))

    def paths(self) -> PathList:
        return cast(PathList, self.call("GET", "/paths"))

    def sleep(self, *, dry_run: bool = False) -> Slept:
        """Fades and prunes associations, and finds regions. No line is lost."""
        return cast(Slept, self.call("POST", "/consolidate", dry_run=dry_run))

    def import_files(
        self,
        *paths: FilePath,
        me: str | Iterable[str] = (),
        timezone: str | None = None,
        day_first: bool | None = None,
        dry_run: bool = False,
    ) -> ImportReport:
        """Imports files, folders and zips, as `edward import` does. See the report's `problems`."""
        from edward.importers.entries import Options
        from edward.importers.files import Files
        from edward.importers.run import Import
        from edward.importers.times import zone_named

        def sink(step: str, fields: dict[str, Any]) -> Any:
            return self.call("POST", f"/imports/{step}", **fields)

        options = Options(zone_named(timezone), day_first, tuple(_listed(me)))
        with closing(Files(options)) as files:
            run = Import.of_paths(files, [Path(path) for path in paths], None if dry_run else sink)
            for _ in run.steps():
                pass
        return run.report

    def imports(self) -> ImportList:
        return cast(ImportList, self.call("GET", "/imports"))

    def undo_import(self, import_id: str) -> ImportUndone:
        """Deletes the lines that an import stored."""
        return cast(ImportUndone, self.call("POST", "/imports/undo", import_id=import_id))

    def export(self, path: FilePath, format: Literal["mind", "markdown", "csv", "graphml"] = "mind") -> None:
        """Writes the mind to a file, replacing any of that name. `restore` reads the format `mind`."""
        from edward.exports.saving import saving

        with saving(Path(path).expanduser()) as file:
            file.writelines(self._connection.stream("GET", "/export", {"mind": self.mind, "format": format}))

    def restore(self, path: FilePath) -> Restored:
        """Restores an export into this mind, which must be empty."""
        try:
            with Path(path).expanduser().open("rb") as file:
                return cast(Restored, self._connection.upload("/restore", {"mind": self.mind}, file))
        except OSError as error:
            raise BadInput(f"{path} cannot be read: {error.strerror}.") from None

    def status(self) -> Status:
        return cast(Status, self.call("GET", "/status"))

    def minds(self) -> MindList:
        """Every mind of the daemon's."""
        return cast(MindList, self._connection.call("GET", "/minds"))

    def reset(self) -> MindEmptied:
        """Deletes all that this mind holds, for good."""
        return cast(MindEmptied, self.call("POST", "/minds/reset"))

    def call(self, method: Literal["GET", "POST"], path: str, /, **fields: Any) -> dict[str, Any]:
        """Any route of the HTTP API that takes a mind."""
        return self._connection.call(method, path, {"mind": self.mind} | sendable(fields))

    def close(self) -> None:
        """Closes the idle connections. The daemon runs on."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Edward({self.mind!r})"


def _listed(names: str | Iterable[str]) -> list[str]:
    """A lone string is one name, and not its letters."""
    return [names] if isinstance(names, str) else list(names)
