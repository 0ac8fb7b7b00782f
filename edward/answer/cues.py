"""The words of a question that an answer has to account for, each with the part it plays."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import regex

from edward.language.languages import ENGLISH
from edward.language.question import Question
from edward.language.terms import COUNT_BITS, PACKED, search_words, terms
from edward.language.thesaurus import thesaurus
from edward.language.verbs import forms
from edward.language.words import is_unspaced, words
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

# The thesaurus puts "dad" as near to "mum" as "mother" is, so it cannot tell that these are one.
_SAME = ("mother mum mom mummy mommy mama", "father dad daddy papa", "call called phone phoned rang")
_ROLE_WEIGHTS = {Role.KIND: 0.6, Role.LIGHT: 0.3}


@dataclass(frozen=True, slots=True)
class Cue:
    word: str
    role: Role
    terms: Terms
    synonyms: dict[int, float]  # the terms of like meaning, and how like
    share: float  # of the question's weight
    heard: bool

    def likeness(self, held: Terms) -> float:
        if not self.terms.isdisjoint(held):
            return 1.0
        return max(map(self.synonyms.__getitem__, self.synonyms.keys() & held), default=0.0)


def terms_of(text: str, language: str) -> Terms:
    return frozenset(terms(search_words(words(text)), language))


def line_terms(line: Line) -> Terms:
    return frozenset((np.frombuffer(line.reading.terms, PACKED) >> COUNT_BITS).tolist())


def cues_of(question: Question, query: Query, found: str) -> list[Cue]:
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
        entry = thesaurus().entry(terms([word], language)[0]) if language == ENGLISH else None
        synonyms = dict(zip(entry.synonyms.tolist(), entry.likeness.tolist(), strict=True)) if entry else {}
        same = next((terms(group, ENGLISH) for group in map(str.split, _SAME) if word in group), ())
        share, heard = weight / sum(weights), bool(query.heard[place])
        cues.append(Cue(word, role, query.terms[place].union(same), synonyms, share, heard))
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
