import socket
from datetime import UTC, datetime

import pytest

from edward.config import Settings
from edward.errors import BadInput, Unavailable
from edward.ingest.reader import Reader
from edward.model import NEUTRAL, Line
from edward.models.catalogue import MULTILINGUAL
from edward.models.embedder import Embedder, fetch_model

AT = datetime(2024, 3, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def reader(cache):
    return Reader(Settings(LINE_MAX_TOKENS=3, STOP_WORDS="Kettle, pan"), cache)


@pytest.mark.parametrize(
    ("fields", "tokens"),
    [
        ({"text": "The kettle boils water for tea and coffee"}, ("boils", "water", "tea")),
        ({"text": "Boil water", "speaker": "assistant"}, ()),
        ({"text": "Boil water", "speaker": "assistant", "kind": "gotcha"}, ("boil", "water")),
        ({"text": "Boil the Water -> pour it", "kind": "path"}, ("boil the water", "pour it")),
    ],
)
def test_what_a_line_teaches(reader, fields, tokens):
    assert reader.read([Line("a", at=AT, **fields)])[0].reading.tokens == tokens


def test_a_reading_does_not_depend_on_its_batch(reader):
    lines = [Line(str(count), "I swam yesterday. " * count**2, AT) for count in range(1, 7)]
    assert reader.read(lines) == [reader.read([line])[0] for line in lines]


def test_another_language_gets_a_mood_unless_it_cannot_be_read(reader):
    reader.models.fetch(MULTILINGUAL)
    texts = ["Mein Hund ist heute gestorben", "今天很开心", "Nitakwenda sokoni kesho", "நாளை கூட்டம் உள்ளது"]
    sad, glad, *unread = (line.vad for line in reader.read([Line("a", text, AT) for text in texts]))
    assert sad.valence < 0.35 and glad.valence > 0.65
    assert unread == [NEUTRAL, NEUTRAL]


def test_a_line_of_unknown_date_resolves_no_relative_date(reader):
    assert reader.read([Line("a", "I swam yesterday", AT, "unknown")])[0].reading.dates == ()


def test_the_model_loads_with_no_network_once_it_is_fetched(reader, cache, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    dog, puppy, tax = Embedder(Settings(), cache).embed(["a dog", "a puppy", "income tax"])
    assert dog @ puppy > 0.6 > 0.3 > dog @ tax


def test_a_model_folder_that_is_wrong_is_named(tmp_path):
    settings = Settings(EMBEDDING_MODEL=str(tmp_path), EMBEDDING_FILE="model.onnx")
    with pytest.raises(BadInput, match=r"has no tokenizer\.json"):
        fetch_model(settings, tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("cut short")
    with pytest.raises(Unavailable, match="cannot be loaded"):
        Embedder(settings, tmp_path)
