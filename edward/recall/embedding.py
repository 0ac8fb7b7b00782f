"""The part of a search that runs a model. It needs no mind, so it is done before a mind's lock is taken."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime

import numpy as np

from edward.language.languages import ENGLISH, is_clearly_foreign
from edward.language.question import READ_CHARS
from edward.memory.index import Outline
from edward.models.embedder import Embedder, Vectors
from edward.recall.wording import Wording, in_first_person, query_language, read_wording

_NO_OUTLINE = Outline()
_NO_VECTOR = np.empty(0, np.float32)


@dataclass(frozen=True, slots=True)
class EmbeddedQuery:
    text: str
    language: str
    vector: Vectors
    is_understood: bool  # false when its language needs the multilingual model, and that is missing
    has_default_model: bool  # what was fitted on vectors holds only for that model
    outline: Outline = _NO_OUTLINE
    day: date | None = None
    wording: Wording | None = None  # as read with `outline`, for a question asked on `day`


def embed_query(
    embedder: Embedder,
    text: str,
    outline: Outline = _NO_OUTLINE,
    now: datetime | None = None,
    meanwhile: Callable[[EmbeddedQuery], object] = lambda _: None,
) -> EmbeddedQuery:
    """While the model runs, `meanwhile` is given the query as it stands, with an empty vector.

    Given the time of asking, the query's wording is read by then.
    """
    read = text[:READ_CHARS]
    language = query_language(outline, read)
    if language == ENGLISH:
        read, encoder = in_first_person(outline, read), None
    else:
        encoder = embedder.multilingual(fetch=is_clearly_foreign(read, language))
    is_understood = language == ENGLISH or encoder is not None or not embedder.has_multilingual_map

    def aside() -> EmbeddedQuery:
        query = EmbeddedQuery(
            text, language, _NO_VECTOR, is_understood, embedder.has_multilingual_map, outline
        )
        if now:
            query = replace(query, day=now.date(), wording=read_wording(outline, text, language, now))
        meanwhile(query)
        return query

    pieces, query = embedder.cores.both(embedder.tokenized([read], [True], [encoder]), aside)
    return replace(query, vector=embedder.whole(pieces)[0])
