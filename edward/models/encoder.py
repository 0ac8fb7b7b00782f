"""Runs a converted model on ONNX Runtime."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edward.errors import Unavailable
from edward.models.files import CONFIG_FILE, LOWER_FILE, UPPER_FILE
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
        try:
            config = json.loads((folder / CONFIG_FILE).read_bytes())
            self.vocabulary = open_vocabulary(folder / tokenizer_file)
            self._lower, self._upper = open_session(folder / LOWER_FILE), open_session(folder / UPPER_FILE)
        except Exception as error:  # none of these libraries has an error root
            raise Unavailable(
                f"The model in {folder} cannot be loaded; delete it to fetch it again."
            ) from error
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
        output: NDArray[np.float32] = self._upper.run(None, {"states": self.states(first, second)[None]})[0][
            0
        ]
        return output

    def states(self, first: Sequence[int], second: Sequence[int] | None = None) -> NDArray[np.float32]:
        """Each token's state after the model's first layers, which take under half of its time."""
        start, end = self.vocabulary.start, self.vocabulary.end
        head = [start, *first, end]
        tail = [] if second is None else [*second, end] if self._is_bert else [end, *second, end]
        ids = np.array([head + tail], np.int64)
        types = np.zeros_like(ids)
        types[0, len(head) :] = self._is_bert
        states: NDArray[np.float32] = self._lower.run(None, {"ids": ids, "types": types})[0][0]
        return states
