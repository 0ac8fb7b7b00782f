from datetime import UTC, datetime, timedelta

import pytest

from edward.config import Settings
from edward.ingest.reader import Reader
from edward.memory.filters import Filters
from edward.memory.index import LineIndex
from edward.memory.timeline import Timeline
from edward.model import Line
from edward.recall.embedding import embed_query
from edward.recall.search import search

START = datetime(2024, 3, 1, 9, tzinfo=UTC)


class Shelf:
    """Lines in an index, with no store behind it. A line is a text, or the fields of a Line."""

    def __init__(self, reader, said, apart):
        fields = [{"text": one} if isinstance(one, str) else one for one in said]
        lines = [Line(**{"id": str(at), "at": START + at * apart, **one}) for at, one in enumerate(fields)]
        self.reader, self.index = reader, LineIndex(Timeline(1800))
        self.index.add(self.index.timeline.add(reader.read(lines)))

    def search(self, query, k=10, explain=False, **filters):
        filters = Filters(**{"now": START + timedelta(days=100), **filters})
        return search(
            self.index,
            embed_query(self.reader.embedder, query, self.index.outline),
            filters,
            k,
            explain=explain,
        )

    def first(self, query, **filters):
        return self.search(query, **filters).hits[0].line.text


@pytest.fixture(scope="session")
def shelve(cache):
    reader = Reader(Settings(), cache)
    return lambda *said, apart=timedelta(days=1): Shelf(reader, said, apart)
