"""Turns text into sentence vectors, with an ONNX model on this machine."""

from collections.abc import Callable, Container, Sequence
from functools import cache, partial
from operator import call
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from edward.config import Settings
from edward.errors import BadInput, Unavailable
from edward.models.catalogue import MULTILINGUAL
from edward.models.cores import Cores
from edward.models.encoder import Encoder, open_session
from edward.models.files import download
from edward.models.pool import ModelPool

Vectors = NDArray[np.float32]

TOKENIZER_FILE = "tokenizer.json"
REVISIONS = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}
MAP_FILE = Path(__file__).with_name("weights") / "multilingual.npz"
PIECE_TOKENS = 80
SKIMMED_PIECE_TOKENS = 160
MAX_PIECES = 128
WIDTH_BYTES = 2
_SENTENCE_ENDS = ".!?。！？।؟"


def fetch_model(settings: Settings, cache: Path) -> Path:
    """The folder that holds the model. It is downloaded once; after that no network is used."""
    name, files = settings.EMBEDDING_MODEL, (TOKENIZER_FILE, settings.EMBEDDING_FILE)
    own = Path(name).expanduser()
    folder = own if own.is_dir() else cache / "models" / name.replace("/", "--")
    for file in files:
        if (folder / file).is_file():
            continue
        if folder == own:
            raise BadInput(f"The embedding model's folder {own} has no {file}.")
        download(name, REVISIONS.get(name), file, folder)
    return folder


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def quantize(vectors: Vectors) -> NDArray[np.int8]:
    """Each vector at full int8 range. Only its direction is kept."""
    peak = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-9)
    packed: NDArray[np.int8] = np.rint(vectors * (127 / peak)).astype(np.int8)
    return packed


def pack_vectors(pieces: Vectors) -> bytes:
    """A line's vectors as they are stored: their width in two bytes, then a byte for each number."""
    return len(pieces[0]).to_bytes(WIDTH_BYTES, "little") + quantize(pieces).tobytes()


def packed_width(packed: bytes) -> int:
    return int.from_bytes(packed[:WIDTH_BYTES], "little")


def mean_state(encoder: Encoder, ids: Sequence[int]) -> Vectors:
    return unit(encoder.run(ids).sum(axis=0))


class Embedder:
    """Safe to share between threads.

    English goes through the English model. Other text goes through the multilingual one, and a linear map
    carries the result into the English model's space, so that all vectors can be compared.

    Each piece of text goes through a model alone. A quantised model scales its numbers over the whole
    batch, so in a batch a text's vector would depend on its neighbours.
    """

    def __init__(self, settings: Settings, cache: Path, cores: Cores | None = None) -> None:
        self.models = ModelPool(settings, cache)
        # The map was fitted on the default model. Any other reads all languages itself.
        self.has_multilingual_map = settings.EMBEDDING_MODEL in REVISIONS
        folder = fetch_model(settings, cache)
        try:
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
            self._session = open_session(folder / settings.EMBEDDING_FILE)
        except Exception as error:  # neither library has an error root
            raise Unavailable(
                f"The embedding model in {folder} cannot be loaded; delete it to download it again."
            ) from error
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._frame = self._tokenizer.encode("").ids
        self._stops = {self._tokenizer.token_to_id(mark) for mark in ".!?。！？"}
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.cores = cores or Cores()
        self.width = len(self._run(self._feed([])))

    def multilingual(self, *, fetch: bool) -> Encoder | None:
        """The multilingual model, if it is here. With `fetch`, a missing one is fetched in the background."""
        wanted = self.has_multilingual_map and (fetch or self.models.is_fetched(MULTILINGUAL))
        return self.models.get_if_fetched(MULTILINGUAL) if wanted else None

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector for each text, read as English."""
        return self.whole(self.pieces(texts))

    def whole(self, pieces: Sequence[Vectors]) -> Vectors:
        """One unit vector for each text, from the vectors of its pieces."""
        rows = [each[0] if len(each) == 1 else unit(each.sum(axis=0)) for each in pieces]
        return np.array(rows, np.float32).reshape(len(rows), self.width)

    def pieces(
        self,
        texts: Sequence[str],
        skim: Sequence[bool] | None = None,
        encoders: Sequence[Encoder | None] | None = None,
    ) -> list[Vectors]:
        """For each text, a unit vector for each of its pieces.

        A text marked in `skim` is read faster. One with the multilingual model in `encoders` is read by that.
        """
        return self.tokenized(texts, skim, encoders)()

    def tokenized(
        self, texts: Sequence[str], skim: Sequence[bool] | None, encoders: Sequence[Encoder | None] | None
    ) -> Callable[[], list[Vectors]]:
        """The rest of `pieces`, which hardly needs Python's lock, so that other work can go on beside it."""
        runs = [
            self._runs(text, bool(skim and skim[place]), encoders[place] if encoders else None)
            for place, text in enumerate(texts)
        ]
        return partial(self._run_all, runs)

    def _run_all(self, runs: list[list[Callable[[], Vectors]]]) -> list[Vectors]:
        vectors = iter(self.cores.map(call, [run for each in runs for run in each]))
        return [np.array([next(vectors) for _ in each]) for each in runs]

    def _runs(self, text: str, skim: bool, encoder: Encoder | None) -> list[Callable[[], Vectors]]:
        if encoder:
            stops = {encoder.ids(f"a{mark}")[-1] for mark in _SENTENCE_ENDS}
            return [partial(_run_mapped, encoder, piece) for piece in _cut(encoder.ids(text), stops, skim)]
        ids = self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
        return [partial(self._run, self._feed(piece)) for piece in _cut(ids, self._stops, skim)]

    def _feed(self, piece: list[int]) -> dict[str, NDArray[np.int64]]:
        ids = np.array([self._frame[:-1] + piece + self._frame[-1:]], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return {name: given[name] for name in self._inputs}

    def _run(self, feed: dict[str, NDArray[np.int64]]) -> Vectors:
        states = self._session.run(None, feed)[0][0]
        return unit(states.sum(axis=0) if states.ndim == 2 else states)


def _cut(ids: list[int], stops: Container[int | None], skim: bool) -> list[list[int]]:
    """Pieces that end with a sentence, where one ends near enough."""
    size = PIECE_TOKENS
    if len(ids) <= size:
        return [ids]
    if skim or len(ids) > size * MAX_PIECES // 2:
        # Over half of a long text's tokens are repeats, and its topics survive without them.
        head = ids[: size // 2]
        ids, size = head + list(dict.fromkeys(ids))[len(set(head)) :], SKIMMED_PIECE_TOKENS
    pieces, start = [], 0
    while len(ids) - start > size:
        ends = range(min(start + size, len(ids) - size // 4), start + size // 3, -1)
        end = next((end for end in ends if ids[end - 1] in stops), ends[0])
        pieces.append(ids[start:end])
        start = end
    return [*pieces[: MAX_PIECES - 1], ids[start:]]


def _run_mapped(encoder: Encoder, piece: list[int]) -> Vectors:
    return unit(mean_state(encoder, piece) @ _multilingual_map())


@cache
def _multilingual_map() -> Vectors:
    with np.load(MAP_FILE) as held:
        return np.asarray(held["weights"], np.float32)
