"""Compares a converted model with its checkpoint run in plain floating point.

python -m fitting.conversion FOLDER [TOKENIZER_FILE]

FOLDER holds a checkpoint as Hugging Face serves it.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from edward.models.catalogue import Model
from edward.models.encoder import Encoder
from edward.models.files import prepare

LINES = Path(__file__).with_name("everyday_lines.txt")


def reference(tensors, config, ids, types):
    """What the checkpoint gives for one text, by the definition of the architecture."""
    weights = {name.removeprefix("bert.").removeprefix("roberta."): each for name, each in tensors.items()}

    def dense(given, name):
        return given @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normalized(given, name):
        spread = np.sqrt(given.var(-1, keepdims=True) + config["layer_norm_eps"])
        centred = (given - given.mean(-1, keepdims=True)) / spread
        return centred * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    is_bert = config["model_type"] == "bert"
    positions = np.arange(len(ids)) + (0 if is_bert else 2)
    rows = {"word": ids, "position": positions, "token_type": types}
    states = sum(weights[f"embeddings.{table}_embeddings.weight"][at] for table, at in rows.items())
    states = normalized(states, "embeddings")
    for name in (f"encoder.layer.{layer}" for layer in range(config["num_hidden_layers"])):
        query, key, value = (
            dense(states, f"{name}.attention.self.{part}")
            .reshape(len(ids), config["num_attention_heads"], -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5, axis=-1)
        attended = (attention @ value).swapaxes(0, 1).reshape(states.shape)
        states = normalized(
            states + dense(attended, f"{name}.attention.output.dense"), f"{name}.attention.output"
        )
        wide = dense(states, f"{name}.intermediate.dense")
        wide *= (1 + erf(wide / 2**0.5)) / 2
        states = normalized(states + dense(wide, f"{name}.output.dense"), f"{name}.output")
    head = config["architectures"][0].partition("For")[2]
    if head == "SequenceClassification":
        pooler, last = (
            ("pooler.dense", "classifier") if is_bert else ("classifier.dense", "classifier.out_proj")
        )
        return dense(np.tanh(dense(states[0], pooler)), last)
    last = {"QuestionAnswering": "qa_outputs", "TokenClassification": "classifier"}.get(head)
    return dense(states, last) if last else states


def main(folder, tokenizer_file="tokenizer.json"):
    folder = Path(folder)
    tensors, config = (
        load_file(folder / "model.safetensors"),
        json.loads((folder / "config.json").read_text()),
    )
    model = Model(folder.name, "", folder.name, "local", "", 0, tokenizer_file)
    with tempfile.TemporaryDirectory() as cache:
        encoder = Encoder(prepare(model, Path(cache), folder.parent), tokenizer_file)
        texts = [encoder.ids(line) for line in LINES.read_text().splitlines()[-30:]]
        began = time.process_time()
        converted = np.concatenate([encoder.run(ids) for ids in texts])
        took = (time.process_time() - began) / len(texts)
    framed = [[encoder.vocabulary.start, *ids, encoder.vocabulary.end] for ids in texts]
    exact = np.concatenate([reference(tensors, config, ids, [0] * len(ids)) for ids in framed])
    print(
        f"correlation {np.corrcoef(converted.ravel(), exact.ravel())[0, 1]:.4f}, {took * 1000:.1f} ms a line"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
