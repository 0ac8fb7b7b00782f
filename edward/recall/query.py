"""A query, looked up in a mind: its words, what each weighs there, and the lines that hold them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from edward.language import verbs
from edward.language.languages import ENGLISH
from edward.language.terms import search_words, terms, whole_term, whole_wording
from edward.language.thesaurus import Entry, thesaurus
from edward.language.words import is_unspaced, words
from edward.memory.arrays import NO_ROWS, Flags, Floats, Rows, best
from edward.memory.index import LineIndex
from edward.memory.postings import Found
from edward.model import Span
from edward.models.embedder import Vectors, unit
from edward.recall.embedding import EmbeddedQuery
from edward.recall.wording import Wording

MOST_WORDS = 32
_WORDS_LOOKED_UP = 200
_SHORT_QUERY_WORDS = 12
_MOST_HOLDERS = 60_000
_MOST_SYNONYM_HOLDERS = 12_000
_LEAST_LIKENESS = 0.3
_UNKNOWN_PULL = 0.25
_MOST_RESPELLED = 2
_MOST_VERBATIM = 200


class Synonyms(NamedTuple):
    """One entry for each line that holds a word of like meaning to one of the query's."""

    which: Rows
    rows: Rows
    likeness: Floats


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    wording: Wording
    vector: Vectors
    target: Vectors  # where the vectors of lines that answer it tend to lie
    is_understood: bool  # by the model that gave the vector
    has_default_model: bool
    words: tuple[str, ...]
    terms: tuple[frozenset[int], ...]  # for each word, the terms that count as that word
    weights: Floats  # for each word, its inverse frequency in the mind
    pulls: Floats  # for each word, how far it moves the vector of any English sentence
    heard: Flags
    spellings: dict[str, str]  # words never heard, and the near spellings taken for them
    holders: Found
    synonyms: Synonyms
    verbatim: Rows  # the lines that have the query's words and no others
    mentions: Rows  # the lines that name a speaker whom the query names

    @property
    def span(self) -> Span | None:
        return self.wording.span

    @property
    def speakers(self) -> tuple[str, ...]:
        return self.wording.speakers


def read_query(index: LineIndex, embedded: EmbeddedQuery, wording: Wording, seen: Flags) -> Query:
    """It does not use the vector, which `with_vector` then adds."""
    text = embedded.text
    asked = list(dict.fromkeys(search_words(wording.keywords)))[:_WORDS_LOOKED_UP]
    by_terms = dict(zip(reversed(word_terms(asked, wording.languages)), reversed(asked), strict=True))
    forms, asked = list(reversed(by_terms)), list(reversed(by_terms.values()))
    holders = holding(index, forms, seen)
    counts = np.bincount(holders.which, minlength=len(asked))
    entries = [thesaurus().entry(term) for term in terms(asked, ENGLISH)]

    strange = [place for place, entry in enumerate(entries) if not entry and not counts[place]]
    spellings = {}
    for place in strange[:_MOST_RESPELLED]:
        if near := _near_spelling(index, asked[place], wording.languages[0], seen):
            spellings[asked[place]] = near
            asked[place], forms[place] = near, word_terms([near], wording.languages)[0]
    if spellings:
        holders = holding(index, forms, seen)
        counts = np.bincount(holders.which, minlength=len(asked))

    # A pair of characters that no line has most likely straddles two words.
    kept = [
        place for place, word in enumerate(asked) if counts[place] or len(word) == 1 or not is_unspaced(word)
    ]
    if len(kept) > MOST_WORDS:
        kept = sorted(sorted(kept, key=lambda place: counts[place] or np.inf)[:MOST_WORDS])
    if len(kept) < len(asked):
        asked, forms, entries = (
            [asked[at] for at in kept],
            [forms[at] for at in kept],
            [entries[at] for at in kept],
        )
        holders, counts = holding(index, forms, seen), counts[kept]

    named = terms([name.split()[0] for name in wording.names], wording.languages[0])
    others = index.postings.find([whole_term(text, words(text)), *named]).among(seen)
    return Query(
        vector=embedded.vector,
        target=embedded.vector,
        is_understood=embedded.is_understood,
        has_default_model=embedded.has_default_model,
        text=text,
        wording=wording,
        words=tuple(asked),
        terms=tuple(forms),
        weights=np.log((np.count_nonzero(seen) + 2) / (np.maximum(counts, 1) + 0.5), dtype=np.float32).clip(
            0.05
        ),
        pulls=np.array([entry.pull if entry else _UNKNOWN_PULL for entry in entries], np.float32),
        heard=counts > 0,
        spellings=spellings,
        holders=holders,
        synonyms=_synonyms(index, entries if wording.languages[0] == ENGLISH else [], seen),
        verbatim=_same_wording(index, text, others.rows[others.which == 0]),
        mentions=others.rows[others.which > 0],
    )


def with_vector(query: Query, vector: Vectors, answer_map: Floats) -> Query:
    is_mapped = query.has_default_model and query.is_understood
    target = unit(vector + vector @ answer_map[:-1] + answer_map[-1]) if is_mapped else vector
    return replace(query, vector=vector, target=target)


def _same_wording(index: LineIndex, text: str, rows: Rows) -> Rows:
    """Of the rows that share the query's hash, the latest that really have its words."""
    if not len(rows):
        return rows
    rows, wording = np.sort(rows)[-_MOST_VERBATIM:], whole_wording(text, words(text))
    texts = (index.timeline.lines[row].text for row in rows.tolist())
    return rows[[whole_wording(each, words(each)) == wording for each in texts]]


def word_terms(asked: Sequence[str], languages: Sequence[str]) -> list[frozenset[int]]:
    """For each word, the terms of its inflections in any of `languages`."""
    found = [set(each) for each in zip(*(terms(asked, language) for language in languages), strict=True)]
    for word, held in zip(asked, found, strict=True):
        if len(forms := verbs.forms(word)) > 1 and ENGLISH in languages:
            held.update(terms(forms, ENGLISH))
    return [frozenset(held) for held in found]


def holding(index: LineIndex, forms: Sequence[frozenset[int]], seen: Flags) -> Found:
    """The lines that hold each word, in any of its forms."""
    word_of = np.array([place for place, held in enumerate(forms) for _ in held], np.intp)
    # Only a long query can spare its commonest words.
    most = _MOST_HOLDERS if len(forms) > _SHORT_QUERY_WORDS else None
    found = index.postings.find([term for held in forms for term in held], most).among(seen)
    return found._replace(which=word_of[found.which])


def _synonyms(index: LineIndex, entries: Sequence[Entry | None], seen: Flags) -> Synonyms:
    known = {place: entry for place, entry in enumerate(entries) if entry}
    if not known:
        return Synonyms(NO_ROWS, NO_ROWS, np.empty(0, np.float32))
    likeness = np.array([entry.likeness for entry in known.values()])
    close = likeness >= _LEAST_LIKENESS
    synonyms = np.array([entry.synonyms for entry in known.values()])[close]
    found = index.postings.find(synonyms, _MOST_SYNONYM_HOLDERS).among(seen)
    word_of = np.array(list(known))[close.nonzero()[0]]
    return Synonyms(word_of[found.which], found.rows, likeness[close][found.which])


def _near_spelling(index: LineIndex, word: str, language: str, seen: Flags) -> str | None:
    """The commonest word of the mind that is one slip of the fingers away. The first letter must agree."""
    if not (3 <= len(word) <= 20 and word.isalpha()) or is_unspaced(word):
        return None
    letters = sorted({*ascii_lowercase, *word})
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    slips = [head + letter + tail for head, tail in cuts for letter in letters]
    slips += (head + tail[1::-1] + tail[2:] for head, tail in cuts)
    if len(word) > 4:  # in a shorter word, another letter makes another word
        slips += (head + letter + tail[1:] for head, tail in cuts for letter in ("", *letters))
    found = index.postings.find(terms(slips, language), _MOST_SYNONYM_HOLDERS).among(seen)
    counts = np.bincount(found.which)
    # Terms are stems, so only a line's own text shows whether a slip is a word.
    for place in best(counts, 8).tolist():
        for row in found.rows[found.which == place][:3].tolist():
            if slips[place] in (each.removesuffix("'s") for each in words(index.timeline.lines[row].text)):
                return str(slips[place])
    return None
