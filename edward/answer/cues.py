"""The words of a question that an answer has to account for, each with the part it plays."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import numpy as np
import regex

from edward.language.languages import ENGLISH
from edward.language.question import Question
from edward.language.terms import COUNT_BITS, PACKED, search_words, terms
from edward.language.thesaurus import thesaurus
from edward.language.verbs import forms
from edward.language.words import is_unspaced, words
from edward.memory.index import LineIndex
from edward.model import Line
from edward.recall.query import Query

Terms = frozenset[int]


class Role(Enum):
    NAME = auto()
    THING = auto()  # "my passport", "the plumber"
    KIND = auto()  # "which book": the answer is one, and need not say so
    LIGHT = auto()  # "go", "have": a line says the same without it
    OTHER = auto()


# These shape the question, and an answer does not repeat them.
_FRAMING = regex.compile(
    r"names?|called|times?|first|last|latest|earliest|recent(?:ly)?|current(?:ly)?|long|days?|list|now"
    r"|number|usually|lately|whats|frequently|exactly|else|really|going|hey|hi|edward|still|already|yet"
    r"|far|old|whose"
    r"|wann|heißt|oft|zuletzt|mal|erste[n]?|letzte[n]?|cuándo|dónde|cuál|quién|cómo|llama|vez|veces|où"
    r"|hoch|teuer|viele?|cuánt[oa]s?|qué|quand|quel|quelle|comment|combien|fois"
)
_UNSPACED_FRAMING = regex.compile(
    r"名字|[第上]一?次|最[后近]一?次?|几[次岁点个]?|多久|提到|说过|一下|事情?|发生|什么\p{Han}(?=\W*$)|[叫在和去做过有次跟与对于些一个这那都还就给到里]"
)
_LIGHT = regex.compile(
    r"go|do|done|doing|practi[sc]\w+|see|meet|visit\w*|eat|drink|take|get|play\w*|attend\w*|make|use\w?"
    r"|put|leave|keep"
)
_BEFORE_A_THING = regex.compile(r"my|our|his|her|their|the|an?|any|to|for|of|on|in|at|with|\w+'s")
_BEFORE_A_KIND = regex.compile(r"(?:what|which|how many|(?:kind|type|sort)s? of)(?: \w+)?$")
_AUXILIARY = regex.compile(r"\b(?:is|are|was|were|do|does|did|has|have|had|am|should|will|can|to)$")

# A line about one member of a set is not about another, however close their meanings are.
# "/" joins the names of one member.
_EXCLUSIVE = (
    "mother/mum/mom/mummy/mommy/mama father/dad/daddy/papa sister brother son daughter wife husband "
    "aunt uncle "
    "grandmother/grandma/granny/nana grandfather/grandpa/granddad niece nephew cousin girlfriend boyfriend",
    "dog/puppy/pup cat/kitten/kitty rabbit/bunny hamster horse parrot turtle snake",
    "breakfast lunch dinner/supper",
    "christmas/xmas easter thanksgiving halloween",
    "mutter vater schwester bruder sohn tochter oma opa",
    "hund katze",
    "madre padre esposa esposo",
    "mère père sœur frère fils fille",
    "妈/母 爸/父 姐 妹 哥 弟 爷 奶",
    "狗 猫",
)
# A question may use the word before the colon where a line has one of those after it.
_COVERING = (
    "pet animal: dog puppy cat kitten rabbit hamster parrot",
    "child children kid: son daughter baby",
    "sibling: brother sister",
    "parent: mother mum mom father dad",
    "partner spouse: wife husband girlfriend boyfriend fiancé fiancée",
    "job occupation profession career employer: work job",
    "boss: manager supervisor",
    "call phone: called phoned rang",
    "talk speak: talked spoke chatted called phoned rang",
    "visit travel: visited travelled traveled flew trip went",
    "cost price pay spend: cost paid charged spent bought",
    "medication medicine: mg pill tablet prescribed",
)
_ROLE_WEIGHTS = {Role.KIND: 0.6, Role.LIGHT: 0.3}


@dataclass(frozen=True, slots=True)
class Cue:
    word: str
    role: Role
    terms: Terms
    synonyms: dict[int, float]  # the terms of like meaning, and how like
    rivals: Terms
    share: float  # of the question's weight
    heard: bool

    def likeness(self, held: Terms) -> float:
        if not self.terms.isdisjoint(held):
            return 1.0
        return max(map(self.synonyms.__getitem__, self.synonyms.keys() & held), default=0.0)

    def is_contradicted(self, held: Terms) -> bool:
        return not self.rivals.isdisjoint(held) and self.terms.isdisjoint(held)


def terms_of(text: str, language: str) -> Terms:
    return frozenset(terms(search_words(words(text)), language))


def line_terms(line: Line) -> Terms:
    return frozenset((np.frombuffer(line.reading.terms, PACKED) >> COUNT_BITS).tolist())


def cues_of(question: Question, query: Query, index: LineIndex, found: str) -> list[Cue]:
    """`found` is some text of the best hits, whose capitals show which words are names."""
    language = query.wording.languages[0]
    unspaced = _UNSPACED_FRAMING.sub(" ", question.plain)
    typed = {taken: written for written, taken in query.spellings.items()}
    kept = [
        (place, word, _role(typed.get(word, word), question, language, found))
        for place, word in enumerate(query.words)
        if (word in unspaced if is_unspaced(word) else not _FRAMING.fullmatch(word))
        and not (word.startswith("date") and regex.search(r"\b(?:wh\w+|the) dates?\b", question.plain))
    ]
    weights = [
        float(query.weights[place] * query.pulls[place]) * _ROLE_WEIGHTS.get(role, 1) + 1e-6
        for place, _, role in kept
    ]
    cues = []
    for (place, word, role), weight in zip(kept, weights, strict=True):
        term = terms([word], language)[0]
        same, rivals = _exclusive(language).get(term, (frozenset(), frozenset()))
        entry = thesaurus().entry(term) if language == ENGLISH else None
        synonyms = dict(zip(entry.synonyms.tolist(), entry.likeness.tolist(), strict=True)) if entry else {}
        same |= _covered().get(term, frozenset())
        cues.append(
            Cue(
                word=word,
                role=role,
                terms=query.terms[place] | same,
                synonyms={other: likeness for other, likeness in synonyms.items() if other not in rivals},
                rivals=rivals,
                share=weight / sum(weights),
                heard=bool(query.heard[place]) or bool(same and len(index.postings.find(list(same)).rows)),
            )
        )
    return cues


def cover(cues: list[Cue], held: Terms) -> float:
    """How much of the question `held` accounts for, from 0 to 1."""
    return sum(cue.share * cue.likeness(held) for cue in cues)


def mention(cue: Cue, text: str) -> int | None:
    """Where `text` seems to have the cue, going by how its forms begin."""
    starts = (regex.escape(form[: max(4, len(form) - 4)]) for form in forms(cue.word.removesuffix("'s")))
    edge = r"\b" * cue.word.isascii()
    found = regex.search(f"{edge}(?:{'|'.join(starts)})", text, regex.IGNORECASE)
    return found.start() if found else None


def topic_at(cues: list[Cue], text: str) -> int:
    """Where `text` has the weightiest of the cues that it has."""
    places = (mention(cue, text) for cue in sorted(cues, key=lambda cue: -cue.share))
    return next((place for place in places if place is not None), 0)


def _role(word: str, question: Question, language: str, found: str) -> Role:
    if language != ENGLISH:
        return Role.OTHER
    bare = word.removesuffix("'s")
    capitalised = f" {bare.title()}"
    if capitalised in question.text and not question.text.istitle():
        return Role.NAME
    if bare not in found and any(part[-1:].islower() for part in found.split(capitalised)[:-1]):
        return Role.NAME
    said = f" {question.plain}"
    before = said[: max(said.find(f" {bare}"), 0)].split()
    if (
        _BEFORE_A_KIND.search(" ".join(before[-3:]))
        and not _AUXILIARY.search(before[-1])
        and before[-1] != "my"
    ):
        return Role.KIND
    if _LIGHT.fullmatch(forms(word)[0]):
        return Role.LIGHT
    if any(map(_BEFORE_A_THING.fullmatch, before[-1:])) or before[-2:-1] in (["my"], ["our"]):
        return Role.THING
    return Role.OTHER


@cache
def _exclusive(language: str) -> dict[int, tuple[Terms, Terms]]:
    """For each term of an exclusive set: its member's terms, and those of the other members."""
    found: dict[int, tuple[Terms, Terms]] = {}
    for group in _EXCLUSIVE:
        members = [frozenset(terms(member.split("/"), language)) for member in group.split()]
        for member in members:
            found |= dict.fromkeys(member, (member, frozenset().union(*members) - member))
    return found


@cache
def _covered() -> dict[int, Terms]:
    pairs = ([terms(side.split(), ENGLISH) for side in entry.split(":")] for entry in _COVERING)
    return {wide: frozenset(narrow) for wides, narrow in pairs for wide in wides}
