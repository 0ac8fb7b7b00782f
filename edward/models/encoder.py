"""Runs a converted model on ONNX Runtime."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edward.errors import Unavailable
from edward.models.catalogue import BRANCH_FILE, LOWER_FILE, UPPER_FILE
from edward.models.files import CONFIG_FILE
from edward.models.vocabulary import Tokens, locate_tokens, open_vocabulary
from edward.runtime.heap import return_free_memory

MAX_TOKENS = 512


def open_session(model: Path) -> Any:
    """An ONNX Runtime session that reports nothing and starts no threads."""
    # ONNX Runtime reads this once, on import, so the import has to come after it.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return_free_memory()
    return session


class Encoder:
    """Safe to share between threads. It runs one text at a time, so no result depends on another text."""

    def __init__(self, folder: Path, tokenizer_file: str) -> None:
        self._folder, self._opening = folder, Lock()
        self._sessions: dict[str, Any] = {}
        with self._loading():
            config = json.loads((folder / CONFIG_FILE).read_bytes())
            self.vocabulary = open_vocabulary(folder / tokenizer_file)
        self._session(LOWER_FILE)
        self._is_bert = config["model_type"] == "bert"
        labels = config.get("id2label", {})
        self.labels: tuple[str, ...] = tuple(labels[number] for number in sorted(labels, key=int))

    def ids(self, text: str) -> list[int]:
        return self.vocabulary.ids(text)

    def tokens(self, text: str) -> Tokens:
        """The ids with their places in the text."""
        return locate_tokens(self.vocabulary, text)

    def run(self, first: Sequence[int], second: Sequence[int] | None = None) -> NDArray[np.float32]:
        """The model's output for one text or a pair, of `MAX_TOKENS` at most with the special tokens.

        A sequence classifier gives a logit for each label. The others give a row for each token: its state,
        its logits for the labels, or the reader's logits. Row 0 is the start token's. The rows
        of the last text given are `[-len(text) - 1 : -1]`.
        """
        return self._output(UPPER_FILE, states=self.states(first, second))

    def run_branch(self, ids: Sequence[int]) -> NDArray[np.float32]:
        """Each token's state after the layers of the model's branch."""
        return self._output(BRANCH_FILE, states=self.states(ids))

    def states(self, first: Sequence[int], second: Sequence[int] | None = None) -> NDArray[np.float32]:
        """Each token's state after the model's first layers."""
        start, end = self.vocabulary.start, self.vocabulary.end
        head = [start, *first, end]
        tail = [] if second is None else [*second, end] if self._is_bert else [end, *second, end]
        ids = np.array(head + tail, np.int64)
        types = np.zeros_like(ids)
        types[len(head) :] = self._is_bert
        return self._output(LOWER_FILE, ids=ids, types=types)

    def _output(self, graph: str, **given: NDArray[Any]) -> NDArray[np.float32]:
        batch = {name: each[None] for name, each in given.items()}
        output: NDArray[np.float32] = self._session(graph).run(None, batch)[0][0]
        return output

    def _session(self, graph: str) -> Any:
        """A graph takes memory only once it has been used."""
        with self._opening, self._loading():
            if graph not in self._sessions:
                self._sessions[graph] = open_session(self._folder / graph)
            return self._sessions[graph]

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # none of these libraries has an error root
            raise Unavailable(
                f"The model in {self._folder} cannot be loaded; delete it to fetch it again."
            ) from error
