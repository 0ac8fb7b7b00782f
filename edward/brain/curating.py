"""Facts that someone proposes and the user reviews. Nothing proposed is used until it is accepted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from edward import limits
from edward.brain.change import Change
from edward.brain.mind import Mind
from edward.brain.profiling import Profiling, author, new_id, one_row, source_lines
from edward.brain.requests import Name, Request, time_from
from edward.errors import BadInput, Conflict, NotFound, TooLarge
from edward.language.marks import Mark
from edward.model import Line, is_chatter
from edward.models.llm import LanguageModel
from edward.profile import curation, markdown
from edward.profile.facts import Ruling, Status
from edward.replies.facts import AuthoredFact, AuthoredFacts, Curated, FactFiles, Proposals

STATEMENT_CHARS = 1_000
MOST_SOURCES = 50
MOST_WAITING = 1_000
PROMPT_CHARS = 6_000

Ids = Annotated[list[Name], Field(max_length=MOST_WAITING)]


class Propose(Request):
    text: Annotated[str, StringConstraints(max_length=STATEMENT_CHARS), AfterValidator(one_row)]
    """One statement that stands alone."""
    sources: Annotated[list[Name], Field(min_length=1, max_length=MOST_SOURCES)]
    """The ids of the lines that justify it."""
    by: Name = "agent"


class ListFacts(Request):
    status: Status | None = None
    """By default, all but the rejected and the replaced."""


class Review(Request):
    accept: Ids = Field(default_factory=list)
    reject: Ids = Field(default_factory=list)
    """Proposals to turn down, or accepted facts to stop using."""


class DeleteFacts(Request):
    ids: Annotated[Ids, Field(min_length=1)]


class ImportFacts(Request):
    files: Annotated[dict[Name, Annotated[str, Field(max_length=limits.LINE_CHARS)]], Field(max_length=1000)]
    """Markdown, by file name."""
    dry_run: bool = False


class Curate(Request):
    lines: Annotated[int, Field(ge=1, le=100)] = 40
    """The most lines to show the language model."""
    before: int | None = None
    """From the last reply, to go on with earlier lines."""


class Curating(Profiling):
    def facts(self, request: ListFacts) -> AuthoredFacts:
        """The facts that someone proposed, accepted, set or retracted, oldest first."""
        wanted = [request.status] if request.status else ["proposed", "accepted", "set", "retracted"]
        with self.reading(request.mind) as mind:
            return _listed(mind, [one for one in _rulings(mind).values() if one.status in wanted])

    def propose_fact(self, request: Propose) -> Proposals:
        """Proposes a statement for the user to review."""

        def work(change: Change) -> Proposals:
            if unknown := [source for source in request.sources if not change.mind.timeline.line(source)]:
                raise NotFound(f"There is no line with the id {unknown[0]!r}, so nothing was proposed.")
            return _propose(change.mind, [self._proposal(request.text, request.sources, request.by)], change)

        reply = self.change(request.mind, work)
        # A token that may only write must not read lines by citing them.
        return {**reply, "proposed": [{**fact, "lines": []} for fact in reply["proposed"]]}

    def review_facts(self, request: Review) -> AuthoredFacts:
        """Accepts and rejects statements, all or none."""
        if not (request.accept or request.reject) or set(request.accept) & set(request.reject):
            raise BadInput("Name at least one fact, and each to be either accepted or rejected.")
        now = time_from(self.now().isoformat())

        def work(change: Change) -> AuthoredFacts:
            rulings, decided = _rulings(change.mind), dict[str, Ruling]()
            for fact in _named(rulings, request.accept + request.reject):
                if fact.slot != "statement":
                    raise BadInput(f"The fact {fact.id} is a slot of the profile; use `edward profile`.")
                if fact.id in request.reject:
                    decided[fact.id] = replace(fact, status="rejected")
                elif fact.status != "accepted":
                    if old := _successor(rulings | decided, fact.replaces):
                        decided[old.id] = replace(old, status="replaced")
                    decided[fact.id] = replace(
                        fact, status="replaced" if fact.withdraws else "accepted", at=now
                    )
            author(change, list(decided.values()))
            return {**_listed(change.mind, decided.values()), "revision": change.head.revision}

        return self.change(request.mind, work)

    def delete_facts(self, request: DeleteFacts) -> AuthoredFacts:
        """Deletes authored facts, and replies with them. Their lines stay."""

        def work(change: Change) -> AuthoredFacts:
            reply = _listed(change.mind, _named(_rulings(change.mind), request.ids))
            author(change, deleted=request.ids)
            return {**reply, "revision": change.head.revision}

        return self.change(request.mind, work)

    def export_facts(self, request: Request) -> FactFiles:
        """The accepted facts, as Markdown."""
        with self.reading(request.mind) as mind:
            accepted = [fact for fact in _rulings(mind).values() if fact.status == "accepted"]
            text = markdown.write(
                [(one, filter(None, map(mind.timeline.line, one.sources))) for one in accepted]
            )
            return {"files": {markdown.FILE: text}, "facts": len(accepted), "revision": mind.head.revision}

    def import_facts(self, request: ImportFacts) -> Proposals:
        """Takes what was added, reworded or removed in exported Markdown as proposals."""
        pages = {name: markdown.read(name, text) for name, text in request.files.items()}

        def work(mind: Mind, change: Change | None = None) -> Proposals:
            notes: list[str] = []
            stray = [f"Row {row} of {name}" for name, page in pages.items() for row in page.stray[:10]]
            return {
                **_propose(mind, list(self._edits(mind, pages, notes)), change),
                "notes": notes,
                "stray": stray,
            }

        with self.reading(request.mind) as mind:
            reply = work(mind)
        if request.dry_run or not reply["proposed"]:
            return reply
        return self.change(request.mind, lambda change: work(change.mind, change), create=True)

    def curate(self, request: Curate) -> Curated:
        """Shows the language model the latest lines that justify no fact yet, and proposes what it finds."""
        if not (model := LanguageModel.configured(self.settings)):
            raise BadInput("Curating needs a language model; set EDWARD_LLM_URL and EDWARD_LLM_MODEL.")
        with self.reading(request.mind) as mind:
            candidates = list(islice(_uncited(mind, request.before), request.lines + 1))
        lines = _fitting(candidates[: request.lines])[::-1]
        found = list(curation.statements(model.complete(curation.prompt(lines)), lines)) if lines else []
        proposals = [self._proposal(text, sources, self.settings.LLM_MODEL) for text, sources in found]

        def work(change: Change) -> Proposals:
            # A line may have been forgotten or edited while the model wrote.
            gone = {
                line.id
                for line in lines
                if getattr(change.mind.timeline.line(line.id), "text", "") != line.text
            }
            return _propose(change.mind, [one for one in proposals if gone.isdisjoint(one.sources)], change)

        reply = self.change(request.mind, work) if proposals else _propose(mind, [])
        return {**reply, "read": len(lines), "before": lines[0].seq if len(candidates) > len(lines) else None}

    def _proposal(
        self, text: str, sources: Iterable[str], by: str | None, replaces: str | None = None
    ) -> Ruling:
        now = time_from(self.now().isoformat())
        return Ruling(
            new_id(), "statement", text, "proposed", now, tuple(dict.fromkeys(sources)), by, replaces
        )

    def _edits(self, mind: Mind, pages: dict[str, markdown.Page], notes: list[str]) -> Iterator[Ruling]:
        rulings, items = _rulings(mind), [(name, item) for name, page in pages.items() for item in page.items]
        for name, item in items:
            if len(item.text) > STATEMENT_CHARS:
                raise TooLarge(f"A fact in {name} is longer than {STATEMENT_CHARS:,} characters.")
            old, sources = _successor(rulings, item.id), list(filter(mind.timeline.line, item.sources))
            if not sources and any(mind.seal(source) in mind.forgotten for source in item.sources):
                notes.append(f"The fact {item.id} in {name} rests on forgotten lines, so it was left out.")
            elif item.text:
                yield self._proposal(
                    item.text, old.sources if old else sources, name, old.id if old else None
                )
        kept = {word for _, item in items if item.text for word in (item.id, item.text)}
        for name, page in pages.items():
            for old in filter(None, map(rulings.get, page.exported)):
                if old.status == "accepted" and kept.isdisjoint((old.id, old.value)):
                    yield replace(self._proposal(old.value, old.sources, name, old.id), withdraws=True)


def facts_waiting(mind: Mind) -> int:
    """How many proposals wait for review. Call it while reading."""
    return sum(row["status"] == "proposed" for row in mind.authored)


def _rulings(mind: Mind) -> dict[str, Ruling]:
    return {row["id"]: Ruling.from_row(row) for row in mind.authored}


def _named(rulings: dict[str, Ruling], ids: Sequence[str]) -> list[Ruling]:
    if unknown := [fact for fact in ids if fact not in rulings]:
        raise NotFound(f"There is no fact with the id {unknown[0]!r}; `edward facts` lists them.")
    return [rulings[fact] for fact in dict.fromkeys(ids)]


def _successor(rulings: dict[str, Ruling], fact_id: str | None) -> Ruling | None:
    """The accepted statement that a fact has become, through any number of rewordings."""
    waiting = [rulings[fact_id]] if fact_id in rulings else []
    for fact in waiting:
        if fact.status == "accepted":
            return fact
        waiting += [later for later in rulings.values() if later.replaces == fact.id and later not in waiting]
    return None


def _propose(mind: Mind, proposals: Sequence[Ruling], change: Change | None = None) -> Proposals:
    """Stores the proposals that are new, if given a change to store them in."""

    def key(fact: Ruling) -> tuple[str, bool]:
        return fact.value if fact.replaces else fact.value.casefold().rstrip(". "), fact.withdraws

    statements = [fact for fact in _rulings(mind).values() if fact.slot == "statement"]
    known = {key(replace(fact, replaces=form)) for fact in statements for form in (None, fact.id)}
    new = {key(fact): fact for fact in proposals if key(fact) not in known}
    if new and facts_waiting(mind) + len(new) > MOST_WAITING:
        raise Conflict(f"No more than {MOST_WAITING:,} facts can wait; run `edward facts review` first.")
    if change and new:
        author(change, list(new.values()))
    return {
        "proposed": _listed(mind, new.values())["facts"],
        "known": len(proposals) - len(new),
        "notes": [],
        "stray": [],
    }


def _listed(mind: Mind, facts: Iterable[Ruling]) -> AuthoredFacts:
    def reply(fact: Ruling) -> AuthoredFact:
        return {
            "id": fact.id,
            "slot": fact.slot,
            "value": fact.value,
            "status": fact.status,
            "at": fact.at.isoformat(),
            "by": fact.by,
            "sources": list(fact.sources),
            "lines": source_lines(mind, fact.sources[-MOST_SOURCES:]),
            "replaces": values.get(fact.replaces),
            "withdraws": fact.withdraws,
        }

    values = {row["id"]: row["value"] for row in mind.authored}
    return {"facts": [reply(fact) for fact in facts], "revision": mind.head.revision}


def _uncited(mind: Mind, before: int | None) -> Iterator[Line]:
    """Lines that may hold a fact, the latest to arrive first."""
    cited = {source for row in mind.authored for source in row["sources"]}
    for line in sorted(mind.timeline.lines.values(), key=lambda line: -line.seq):
        empty = is_chatter(line) or line.reading.marks & (Mark.JUNK | Mark.MACHINE)
        if not empty and line.id not in cited and (before is None or line.seq < before):
            yield line


def _fitting(lines: Sequence[Line]) -> list[Line]:
    """The first of `lines`, as many as a small model's context holds."""
    fitting, room = [], PROMPT_CHARS
    for line in lines:
        if (room := room - min(len(line.text), curation.LINE_CHARS)) < 0:
            break
        fitting.append(line)
    return fitting
