"""The part of a search that runs a model. It needs no mind, so it is done before a mind's lock is taken."""

from dataclasses import dataclass

from edward.models.embedder import Embedder, Vectors

_READ_CHARS = 2_000


@dataclass(frozen=True, slots=True)
class EmbeddedQuery:
    text: str
    vector: Vectors


def embed_query(embedder: Embedder, text: str) -> EmbeddedQuery:
    return EmbeddedQuery(text, embedder.whole(embedder.pieces([text[:_READ_CHARS]], skim=[True]))[0])
