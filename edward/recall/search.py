"""Finds the lines that best match a query. Recall, ask and forgetting by query are built on this."""

import math
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import compress
from typing import NamedTuple

import numpy as np

from edward.language.terms import search_words
from edward.language.words import words
from edward.memory.arrays import Flags, Floats, Rows, best, distinct
from edward.memory.filters import Filters
from edward.memory.index import LineIndex
from edward.model import USER, Line
from edward.models.embedder import Vectors
from edward.recall.candidates import Candidates, gather
from edward.recall.cues import by_time
from edward.recall.embedding import EmbeddedQuery
from edward.recall.query import Query, holding, read_query, with_vector, word_terms
from edward.recall.ranker import fitted
from edward.recall.rules import answers_cue, apply_rules, by_mood, by_significance
from edward.recall.signals import measure
from edward.recall.wording import read_wording

NO_FILTERS = Filters()
_SCORE_SPREAD = 12
_LONG_LINE_CHARS = 300
_LEAST_RELEVANCE = 0.05
_CUED_RELEVANCE = 0.5


@dataclass(frozen=True, slots=True)
class Hit:
    """`score` only orders the hits of one search. The other strengths mean the same in any search."""

    row: int
    line: Line
    score: float
    cosine: float  # of its best piece
    matched: float  # the share of the query's words that it holds, each weighed by its rarity
    related: float  # the same, with part credit for words of like meaning
    around: float  # `related` for the line together with those just before and after it
    words: tuple[str, ...]  # the query's words that it holds
    shares: dict[str, float]  # what each signal added, when an explanation was asked for
    focus: float = 0.0  # in a long line that holds none of the words, how far in the nearest meaning lies
    relevance: float = 1.0  # the chance that it is part of the answer

    @property
    def is_relevant(self) -> bool:
        """A search returns its best lines however poor they are. This tells those that bear on the query."""
        return self.relevance >= _LEAST_RELEVANCE


@dataclass(frozen=True, slots=True)
class Search:
    query: Query
    hits: list[Hit]
    wanted: Flags | None = None  # by row, the lines that passed the filters

    @property
    def unheard(self) -> float:
        """The share of the query's words that no line holds, each weighed by its rarity."""
        weights = self.query.weights
        return float(weights[~self.query.heard].sum() / weights.sum()) if len(weights) else 0.0


class Lookup(NamedTuple):
    """The part of a search that needs no vector, so that it can be done while the model runs."""

    query: Query
    seen: Flags
    wanted: Flags


def look_up(index: LineIndex, embedded: EmbeddedQuery, filters: Filters) -> Lookup:
    seen = filters.seen(index)
    now, wording = filters.at or filters.now or datetime.now().astimezone(), embedded.wording
    if wording is None or (embedded.day, embedded.outline) != (now.date(), index.outline):
        wording = read_wording(index.outline, embedded.text, embedded.language, now)
    wording = replace(wording, selves=index.speakers_called((USER, *filters.me)))
    return Lookup(read_query(index, embedded, wording, seen), seen, filters.wanted(index, seen))


def search(
    index: LineIndex,
    embedded: EmbeddedQuery,
    filters: Filters = NO_FILTERS,
    k: int = 10,
    *,
    min_relevance: float = 0.0,
    explain: bool = False,
) -> Search:
    lookup = look_up(index, embedded, filters)
    return rank(index, embedded, lookup, k, min_relevance=min_relevance, explain=explain)


def rank(
    index: LineIndex, embedded: EmbeddedQuery, lookup: Lookup, k: int, *, min_relevance: float, explain: bool
) -> Search:
    """The rest of a search. The index must not have changed since `lookup` was made."""
    ranker = fitted()
    query, candidates = shortlist(index, lookup, embedded.vector, k, ranker.answer_map)
    if candidates is None:
        return Search(query, [])
    signals = measure(index, query, candidates, ranker.directions)
    learned = ranker.score(index, candidates, signals)
    scores, added = apply_rules(index, query, candidates, signals, learned)
    shares = ranker.shares(index, candidates, signals) | added if explain else {}
    relevance = ranker.relevance(signals, scores)
    relevance = np.maximum(relevance, answers_cue(index, query, candidates.rows) * _CUED_RELEVANCE)
    passing = (relevance >= min_relevance).nonzero()[0]
    top = passing[best(scores[passing], k)]
    hits = [
        Hit(
            row=row,
            line=index.timeline.lines[row],
            score=0.5 + 0.5 * math.tanh(scores[place] / _SCORE_SPREAD),
            relevance=float(relevance[place]),
            cosine=float(signals.cosine[place]),
            matched=float(signals.matched[place]),
            related=float(signals.related[place]),
            around=float(signals.around[place]),
            words=tuple(compress(query.words, signals.held[place].tolist())),
            shares={name: float(share[place]) for name, share in shares.items()},
            focus=0.0 if signals.matched[place] else _focus(index, query, row),
        )
        for place, row in zip(top.tolist(), candidates.rows[top].tolist(), strict=True)
    ]
    return Search(query, hits, candidates.wanted)


def shortlist(
    index: LineIndex, lookup: Lookup, vector: Vectors, k: int, answer_map: Floats
) -> tuple[Query, Candidates | None]:
    """The query as this mind reads it, and the lines to be scored, if any pass the filters."""
    query, seen, wanted = with_vector(lookup.query, vector, answer_map), lookup.seen, lookup.wanted
    if not wanted.any():
        return query, None
    cued = np.concatenate(
        [
            by_time(index, query, wanted, k),
            by_mood(index, query, wanted, k),
            by_significance(index, query, wanted, k),
        ]
    )
    return query, gather(index, query, seen, wanted, cued, k)


def rows_with(index: LineIndex, word: str, filters: Filters = NO_FILTERS) -> Rows:
    """Every row that passes `filters` and holds some form of `word`."""
    forms = word_terms(search_words(words(word)), list(index.languages.lines))
    found = holding(index, forms, filters.wanted(index, filters.seen(index)))
    holders = distinct(found.rows * len(forms) + found.which) // max(len(forms), 1)
    return np.flatnonzero(np.bincount(holders) == len(forms))


def _focus(index: LineIndex, query: Query, row: int) -> float:
    is_long = len(index.timeline.lines[row].text) > _LONG_LINE_CHARS
    return index.vectors.focus(row, query.target) if is_long else 0.0
