"""People, pets, places and organisations: the list of them, and a page for each."""

from collections import defaultdict
from collections.abc import Sequence

from edward.answer import answer
from edward.engine.engine import Engine
from edward.language.introductions import introduction, is_vague
from edward.language.languages import detect
from edward.language.names import name_key
from edward.language.question import asks
from edward.memory.entities import Entity
from edward.profile.facts import Fact
from edward.replies.entities import Companion, EntityList, EntityPage, EntityReply, MonthOfMentions, Quote
from edward.requests.graph import AboutEntity, ListEntities
from edward.services.companions import Company, company
from edward.services.highlights import Highlights, felt_reply, is_shown

CHOICES = 8
COMPANIONS = 8
MAIN_MOMENTS = 6
INTRODUCTIONS = 3
LINES_FOR_INTRODUCTIONS = 150  # at each end
CHARS_FOR_INTRODUCTIONS = 4000


class EntityService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def entities(self, request: ListEntities) -> EntityList:
        with self._engine.read(request) as view:
            view.check_model()
            highlights = Highlights(view, self._engine.settings)
            found = [one for one in highlights.entities.all if request.kind in (None, one.kind)]
            listed = [_entity_reply(highlights, entity) for entity in found[: request.k]]
            return {"entities": listed, "total": len(found), "revision": view.head.revision}

    def about(self, request: AboutEntity) -> EntityPage:
        with self._engine.read(request, learned=True) as view:
            view.check_model()
            return entity_page(Highlights(view, self._engine.settings), request.name)


def entity_page(highlights: Highlights, name: str) -> EntityPage:
    """The page for a name, or for any other Concept."""
    view, entities = highlights.view, highlights.entities
    page: EntityPage = {
        "entity": None,
        "match": "exact",
        "choices": [],
        "concepts": [],
        "who": [],
        "facts": [],
        "earlier": [],
        "first": None,
        "last": None,
        "months": [],
        "mood": None,
        "companions": [],
        "topics": [],
        "moments": [],
        "revision": view.head.revision,
    }
    entity, others = entities.called(name)
    word = view.concepts.meant_by(name_key(name))
    if not entity and view.concepts.rows(word):
        entity = entities.of(word)
    elif not entity:
        names, page["match"] = ([], "part") if others else view.concepts.look_up(name, detect(name))
        others = others or list({one.name: one for one in map(entities.of, names)}.values())
        if len(others) > 1 and page["match"] != "inflected":
            page["match"] = "ambiguous"
        elif others:
            entity, *others = others
    page["choices"] = [other.name for other in others[:CHOICES]]
    if entity:
        _fill(page, highlights, entity)
    return page


def page_for_answer(highlights: Highlights, name: str) -> answer.Page | None:
    """None unless `name` is a name, and means one entity."""
    exact, others = highlights.entities.called(name)
    if not (entity := exact or (others[0] if len(others) == 1 else None)) or not entity.mentions:
        return None
    view, words = highlights.view, highlights.words_for(entity.concepts)
    facts = [fact for fact in _facts(highlights, entity, words) if not fact.since or fact.since <= view.now]
    holding = [fact for fact in facts if fact.holds(view.now) and not fact.doubt]
    summary = [f"{fact.sentence()}." for fact in holding]
    summary += [
        f"Until {fact.until.date()}: {fact.sentence()}."
        for fact in facts
        if fact.until and fact.until <= view.now
    ]
    roles = (fact.label for fact in holding if fact.slot == "role" and not fact.owner)
    said = _introductions(highlights, entity, words)
    said += [
        highlights.quote(row, words) for row in highlights.main(entity.mentions, MAIN_MOMENTS - len(said) - 1)
    ]
    texts = {quote["id"]: quote["text"] for quote in reversed(said)}
    quotes = [
        answer.Quote(line, texts[id_])
        for id_ in dict.fromkeys(one["id"] for one in said)
        if (line := view.line(id_))
    ]
    return answer.Page(
        summary, ", ".join(f"your {role}" for role in roles), [one for one in quotes if not asks(one.text)]
    )


def _fill(page: EntityPage, highlights: Highlights, entity: Entity) -> None:
    view, words = highlights.view, highlights.words_for(entity.concepts)
    rows = highlights.in_order(entity.rows)
    dated = _dated(highlights, rows) or rows
    facts = _facts(highlights, entity, words)
    page["entity"], page["concepts"] = _entity_reply(highlights, entity), list(entity.concepts)
    page["who"] = _introductions(highlights, entity, words) if entity.kind in ("person", "pet") else []
    page["facts"] = [highlights.cited(fact) for fact in facts if fact.holds(view.now)]
    page["earlier"] = [highlights.cited(fact) for fact in facts if fact.until and fact.until <= view.now]
    page["first"], page["last"] = highlights.quote(dated[0], words), highlights.quote(dated[-1], words)
    page["months"] = _months(highlights, rows)
    page["mood"] = felt_reply(felt.mean) if (felt := highlights.felt(rows)) else None
    page["companions"], page["topics"] = _companions(highlights, entity, rows)
    page["moments"] = [highlights.quote(row, words) for row in highlights.main(rows, MAIN_MOMENTS)]


def _facts(highlights: Highlights, entity: Entity, words: list[str]) -> list[Fact]:
    """Its own, its roles and, for anything but a person, the user's Facts that name it."""
    profile = highlights.view.profile
    found = profile.concerning([entity.name, *entity.aliases, *(f"my {word}" for word in words)])
    if entity.kind != "person":
        values = ((fact, f" {name_key(fact.value)} ") for fact in profile.facts() if fact not in found)
        found += [fact for fact, value in values if any(f" {word} " in value for word in words)]
    return list(filter(is_shown, found))


def _entity_reply(highlights: Highlights, entity: Entity) -> EntityReply:
    lines, rows = highlights.view.timeline.lines, entity.rows
    dated = [lines[row] for row in _dated(highlights, list(rows))]
    return {
        "name": entity.name,
        "kind": entity.kind,
        "aliases": list(entity.aliases),
        "lines": len(rows),
        "first": min(dated, key=lambda line: line.at).when if dated else None,
        "last": max(dated, key=lambda line: line.at).when if dated else None,
    }


def _dated(highlights: Highlights, rows: Sequence[int]) -> list[int]:
    return [row for row in rows if highlights.view.timeline.lines[row].precision != "unknown"]


def _introductions(highlights: Highlights, entity: Entity, words: list[str]) -> list[Quote]:
    """The first line that gives each role. "A woman called Ngozi" counts only when no line says more."""
    lines, rows = highlights.view.timeline.lines, entity.mentions
    roles: dict[str, int] = {}
    for row in dict.fromkeys(rows[:LINES_FOR_INTRODUCTIONS] + rows[-LINES_FOR_INTRODUCTIONS:]):
        if role := introduction(lines[row].text[:CHARS_FOR_INTRODUCTIONS], words):
            roles.setdefault(role, row)
    plain = {role: row for role, row in roles.items() if not is_vague(role)} or roles
    return [highlights.quote(row, [role]) for role, row in list(plain.items())[-INTRODUCTIONS:]]


def _months(highlights: Highlights, rows: Sequence[int]) -> list[MonthOfMentions]:
    months = defaultdict[str, list[int]](list)
    for row in _dated(highlights, rows):
        months[highlights.view.timeline.lines[row].at.date().isoformat()[:7]].append(row)
    return [
        {"month": month, "lines": len(its), "valence": felt.mean.valence if felt else None}
        for month, its in sorted(months.items())
        for felt in [highlights.felt(its)]
    ]


def _companions(
    highlights: Highlights, entity: Entity, rows: Sequence[int]
) -> tuple[list[Companion], list[Companion]]:
    """The names, and the other Concepts."""

    def shown(found: list[Company]) -> list[Companion]:
        return [
            {
                "name": one.name,
                "kind": one.kind,
                "lines": one.lines,
                "lift": one.lift,
                "source": highlights.quote(one.best, highlights.words_for(one.concepts)),
            }
            for one in found[:COMPANIONS]
        ]

    found = company(highlights, entity, rows)
    return shown([one for one in found if one.kind]), shown([one for one in found if not one.kind])
