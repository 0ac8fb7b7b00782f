"""Looks for later lines that may change an answer. A change is mostly told in other words than the fact."""

import math
from dataclasses import replace

import numpy as np

from edward.answer.answer import Memory
from edward.answer.candidates import Candidate
from edward.answer.inquiry import HITS, Inquiry
from edward.answer.passages import LATER_CHARS, Passage, passage_of, passages_of
from edward.answer.values import CHANGE, shape_of
from edward.models.embedder import unit
from edward.recall.embedding import EmbeddedQuery
from edward.recall.search import search

_LOOKED_AT = 30


def likeliest(inquiry: Inquiry, candidates: list[Candidate]) -> Candidate | None:
    """The value to look for a change to. The judge has no part in it, so refitting changes no reading."""

    def promise(each: Candidate) -> float:
        covered = inquiry.covered_by(each.sentence.text, each.sentence.line)
        return each.margin + each.bearing + 2 * covered - 2 * math.log1p(each.passage.rank)

    return max(candidates, key=promise, default=None)


def later_passages(
    memory: Memory, inquiry: Inquiry, embedded: EmbeddedQuery, old: Candidate, read: list[Passage]
) -> list[Passage]:
    """The unread passages after `old` that are likeliest to give another value in its place."""
    index, said = memory.index, old.sentence.line
    if said.precision == "unknown":
        return []
    both = replace(
        embedded, text=f"{embedded.text} {old.marked}", vector=unit(embedded.vector + old.passage.vector)
    )
    hits = search(index, both, replace(memory.filters, since=said.at), _LOOKED_AT).hits
    first = {hit.line.id: (rank, hit) for rank, hit in enumerate(inquiry.hits)}
    shape, ranked = shape_of(old.short), []
    for place, hit in enumerate(hits):
        # The judge weighs a line by how well it matches the question itself.
        cosine = float(index.vectors.cosines(np.array([hit.row]), embedded.vector)[0])
        rank, own = first.get(hit.line.id, (HITS, replace(inquiry.hits[-1], cosine=cosine)))
        passage = passage_of(memory, inquiry, replace(own, row=hit.row, line=hit.line), rank)
        promise = (
            1.1 * bool(shape and shape.search(passage.text))
            + 1.5 * (not old.value.isdisjoint(passage.terms))
            + 1.4 * bool(CHANGE.search(passage.text))
            - math.log1p(place)
            - 0.4 * math.log1p(rank)
        )
        ranked.append((promise, rank, passage.hit))
    ranked.sort(key=lambda each: -each[0])
    found = passages_of(memory, inquiry, [(rank, hit) for _, rank, hit in ranked], LATER_CHARS, read)
    return [replace(passage, is_later=True) for passage in found]
