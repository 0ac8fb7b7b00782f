"""Facts that someone proposes and the user reviews. Nothing proposed is used until it is accepted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from edward.engine.change import Change
from edward.engine.engine import Engine
from edward.engine.view import View
from edward.errors import BadInput, Conflict, NotFound, TooLarge
from edward.language.marks import Mark
from edward.model import Line, Ruling, is_chatter
from edward.models.llm import LanguageModel
from edward.profile import curation, markdown
from edward.replies.facts import AuthoredFact, AuthoredFacts, Curated, FactFiles, Proposals
from edward.requests.facts import (
    MOST_SOURCES,
    MOST_WAITING,
    STATEMENT_CHARS,
    Curate,
    DeleteFacts,
    ExportFacts,
    ImportFacts,
    ListFacts,
    Propose,
    Review,
)
from edward.services.profile import new_id
from edward.services.replies import source_lines

PROMPT_CHARS = 6_000


class FactService:
    def __init__(self, engine: Engine, llm: LanguageModel | None) -> None:
        self._engine, self._llm = engine, llm

    def facts(self, request: ListFacts) -> AuthoredFacts:
        wanted = [request.status] if request.status else ["proposed", "accepted", "set", "retracted"]
        with self._engine.read(request) as view:
            return _listed(view, [one for one in _rulings(view).values() if one.status in wanted])

    def propose_fact(self, request: Propose) -> Proposals:
        def work(change: Change) -> Proposals:
            if unknown := [source for source in request.sources if not change.view.line(source)]:
                raise NotFound(f"There is no line with the id {unknown[0]!r}, so nothing was proposed.")
            return _propose(change.view, [self._proposal(request.text, request.sources, request.by)], change)

        reply = self._engine.write(request.mind, work)
        # A token that may only write must not read lines by citing them.
        return {**reply, "proposed": [{**fact, "lines": []} for fact in reply["proposed"]]}

    def review_facts(self, request: Review) -> AuthoredFacts:
        if not (request.accept or request.reject) or set(request.accept) & set(request.reject):
            raise BadInput("Name at least one fact, and each to be either accepted or rejected.")
        now = self._engine.now()

        def work(change: Change) -> AuthoredFacts:
            rulings, decided = _rulings(change.view), dict[str, Ruling]()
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
            change.rule(list(decided.values()))
            return _listed(change.view, decided.values())

        return self._engine.write(request.mind, work)

    def delete_facts(self, request: DeleteFacts) -> AuthoredFacts:
        def work(change: Change) -> AuthoredFacts:
            reply = _listed(change.view, _named(_rulings(change.view), request.ids))
            change.rule(deleted=request.ids)
            return reply

        return self._engine.write(request.mind, work)

    def export_facts(self, request: ExportFacts) -> FactFiles:
        with self._engine.read(request.mind) as view:
            accepted = [fact for fact in _rulings(view).values() if fact.status == "accepted"]
            text = markdown.write([(one, filter(None, map(view.line, one.sources))) for one in accepted])
            return {"files": {markdown.FILE: text}, "facts": len(accepted), "revision": view.head.revision}

    def import_facts(self, request: ImportFacts) -> Proposals:
        pages = {name: markdown.read(name, text) for name, text in request.files.items()}

        def work(view: View, change: Change | None = None) -> Proposals:
            notes: list[str] = []
            stray = [f"Row {row} of {name}" for name, page in pages.items() for row in page.stray[:10]]
            return {
                **_propose(view, list(self._edits(view, pages, notes)), change),
                "notes": notes,
                "stray": stray,
            }

        with self._engine.read(request.mind) as view:
            reply = work(view)
        if request.dry_run or not reply["proposed"]:
            return reply
        return self._engine.write(request.mind, lambda change: work(change.view, change), create=True)

    def curate(self, request: Curate) -> Curated:
        if not (model := self._llm):
            raise BadInput("Curating needs a language model; run `edward llm setup`, or set EDWARD_LLM_URL.")
        with self._engine.read(request.mind) as view:
            candidates = list(islice(_uncited(view, request.before), request.lines + 1))
        lines = _fitting(candidates[: request.lines])[::-1]
        found = list(curation.statements(model.complete(curation.prompt(lines)), lines)) if lines else []
        proposals = [self._proposal(text, sources, model.name) for text, sources in found]

        def work(change: Change) -> Proposals:
            # A line may have been forgotten or edited while the model wrote.
            gone = {line.id for line in lines if getattr(change.view.line(line.id), "text", "") != line.text}
            return _propose(change.view, [one for one in proposals if gone.isdisjoint(one.sources)], change)

        reply = self._engine.write(request.mind, work) if proposals else _propose(view, [])
        return {**reply, "read": len(lines), "before": lines[0].seq if len(candidates) > len(lines) else None}

    def _proposal(
        self, text: str, sources: Iterable[str], by: str | None, replaces: str | None = None
    ) -> Ruling:
        now = self._engine.now()
        return Ruling(
            new_id(), "statement", text, "proposed", now, tuple(dict.fromkeys(sources)), by, replaces
        )

    def _edits(self, view: View, pages: dict[str, markdown.Page], notes: list[str]) -> Iterator[Ruling]:
        rulings, items = _rulings(view), [(name, item) for name, page in pages.items() for item in page.items]
        for name, item in items:
            if len(item.text) > STATEMENT_CHARS:
                raise TooLarge(f"A fact in {name} is longer than {STATEMENT_CHARS:,} characters.")
            old, sources = _successor(rulings, item.id), list(filter(view.line, item.sources))
            if not sources and any(view.was_forgotten(source) for source in item.sources):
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


def facts_waiting(view: View) -> int:
    """How many proposals wait for review."""
    return sum(ruling.status == "proposed" for ruling in view.rulings)


def _rulings(view: View) -> dict[str, Ruling]:
    return {ruling.id: ruling for ruling in view.rulings}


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


def _propose(view: View, proposals: Sequence[Ruling], change: Change | None = None) -> Proposals:
    """Stores the proposals that are new, if given a change to store them in."""

    def key(fact: Ruling) -> tuple[str, bool]:
        return fact.value if fact.replaces else fact.value.casefold().rstrip(". "), fact.withdraws

    statements = [fact for fact in _rulings(view).values() if fact.slot == "statement"]
    known = {key(replace(fact, replaces=form)) for fact in statements for form in (None, fact.id)}
    new = {key(fact): fact for fact in proposals if key(fact) not in known}
    if new and facts_waiting(view) + len(new) > MOST_WAITING:
        raise Conflict(f"No more than {MOST_WAITING:,} facts can wait; run `edward facts review` first.")
    if change and new:
        change.rule(list(new.values()))
    return {
        "proposed": _listed(view, new.values())["facts"],
        "known": len(proposals) - len(new),
        "notes": [],
        "stray": [],
    }


def _listed(view: View, facts: Iterable[Ruling]) -> AuthoredFacts:
    def reply(fact: Ruling) -> AuthoredFact:
        return {
            "id": fact.id,
            "slot": fact.slot,
            "value": fact.value,
            "status": fact.status,
            "at": fact.at.isoformat(),
            "by": fact.by,
            "sources": list(fact.sources),
            "lines": source_lines(view, fact.sources[-MOST_SOURCES:]),
            "replaces": values.get(fact.replaces),
            "withdraws": fact.withdraws,
        }

    values: dict[str | None, str] = {ruling.id: ruling.value for ruling in view.rulings}
    return {"facts": [reply(fact) for fact in facts], "revision": view.head.revision}


def _uncited(view: View, before: int | None) -> Iterator[Line]:
    """Lines that may hold a fact, the latest to arrive first."""
    cited = {source for ruling in view.rulings for source in ruling.sources}
    for line in sorted(view.lines(), key=lambda line: -line.seq):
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
